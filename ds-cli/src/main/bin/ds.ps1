# Starts ds from PowerShell, where going through ds.cmd would hand the < > & in arguments to cmd.
$java = if ($env:JAVA_HOME) { Join-Path $env:JAVA_HOME 'bin/java' } else { 'java' }
$options = if ($env:DS_JAVA_OPTS) { -split $env:DS_JAVA_OPTS } else { '-XX:+UseSerialGC', '-Xms192m', '-Xmn128m' }
# PowerShell reads 4,8,16 as a list.
$words = @($args | ForEach-Object { $_ -join ',' })
& $java $options -jar (Join-Path $PSScriptRoot '../lib/ds-cli.jar') $words
exit $LASTEXITCODE
