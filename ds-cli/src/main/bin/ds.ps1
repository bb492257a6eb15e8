# Starts ds from PowerShell, where going through ds.cmd would hand the < > & in arguments to cmd.
$java = if ($env:JAVA_HOME) { Join-Path $env:JAVA_HOME 'bin/java' } else { 'java' }
if (-not (Get-Command $java -ErrorAction SilentlyContinue)) {
  [Console]::Error.WriteLine('ds: Java was not found. Install Java 17 or later, or point JAVA_HOME at it.')
  exit 1
}
$options = @('@' + (Join-Path $PSScriptRoot 'java.options')) + @(-split "$env:DS_JAVA_OPTS" | Where-Object { $_ })
# PowerShell reads 4,8,16 as a list.
$words = @($args | ForEach-Object { $_ -join ',' })
$lib = Join-Path (Split-Path $PSScriptRoot) 'lib'
$classPath = (Join-Path $lib 'ds-cli.jar') + [IO.Path]::PathSeparator + (Join-Path $lib '*')
& $java $options -cp $classPath dvdstore.cli.Main $words
exit $LASTEXITCODE
