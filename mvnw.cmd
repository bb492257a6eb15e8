@echo off
rem Runs Maven: the pinned release from the repository that MVNW_REPOURL names, or else the installed one.
rem mvnw says why this is not Maven's own wrapper.
setlocal
for /f "usebackq tokens=1,2 delims==" %%a in ("%~dp0.mvn\wrapper.properties") do set "PINNED_%%a=%%b"
if not defined MVNW_REPOURL goto installed

if not defined MAVEN_USER_HOME set "MAVEN_USER_HOME=%USERPROFILE%\.m2"
set "MVNW_MAVEN=%MAVEN_USER_HOME%\wrapper\apache-maven-%PINNED_version%\bin\mvn.cmd"
if exist "%MVNW_MAVEN%" goto fetched
powershell -NoProfile -Command ^
  "$ErrorActionPreference = 'Stop'; $ProgressPreference = 'SilentlyContinue'; $v = $env:PINNED_version;" ^
  "$cache = Join-Path $env:MAVEN_USER_HOME 'wrapper'; $scratch = Join-Path $cache ([guid]::NewGuid());" ^
  "New-Item -ItemType Directory -Force $scratch | Out-Null; $zip = Join-Path $scratch 'maven.zip';" ^
  "try { Invoke-WebRequest -UseBasicParsing -OutFile $zip ($env:MVNW_REPOURL.TrimEnd('/') + '/org/apache/maven/apache-maven/' + $v + '/apache-maven-' + $v + '-bin.zip');" ^
  "if ((Get-FileHash $zip -Algorithm SHA256).Hash -ne $env:PINNED_zipSha256) { throw 'The download has the wrong checksum and was not used.' };" ^
  "Expand-Archive $zip $scratch; Move-Item (Join-Path $scratch ('apache-maven-' + $v)) $cache } finally { Remove-Item -Recurse -Force $scratch }"
if errorlevel 1 (
  echo mvnw: Maven %PINNED_version% could not be fetched. Check MVNW_REPOURL, or unset it to use an installed Maven. 1>&2
  exit /b 1
)
:fetched
call "%MVNW_MAVEN%" %*
exit /b %errorlevel%

:installed
rem The build itself refuses a Maven older than 3.8.7.
where mvn >nul 2>nul
if errorlevel 1 (
  echo mvnw: Maven is not installed. Install 3.8.7 or later, or set MVNW_REPOURL to a Maven repository to fetch %PINNED_version% from. 1>&2
  exit /b 1
)
call mvn %*
exit /b %errorlevel%
