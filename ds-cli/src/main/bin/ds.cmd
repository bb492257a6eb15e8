@echo off
rem Starts ds. JAVA_HOME picks the Java; DS_JAVA_OPTS adds to java.options.
setlocal
set "DS_JAVA=java"
if defined JAVA_HOME set "DS_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if exist "%DS_JAVA%" goto run
if not defined JAVA_HOME where java >nul 2>nul && goto run
echo ds: Java was not found. Install Java 17 or later, or point JAVA_HOME at it. 1>&2
exit /b 1

:run
"%DS_JAVA%" "@%~dp0java.options" %DS_JAVA_OPTS% -cp "%~dp0..\lib\ds-cli.jar;%~dp0..\lib\*" dvdstore.cli.Main %*
exit /b %errorlevel%
