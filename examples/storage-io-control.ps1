# Turns Storage I/O Control on or off, as DS_VARY_SIOC says. Used by noisy-neighbour.yaml.
# Set the environment variables VCENTER, VCENTER_USER and VCENTER_PASSWORD, and put in the name of your datastore.
$ErrorActionPreference = 'Stop'

Connect-VIServer -Server $env:VCENTER -User $env:VCENTER_USER -Password $env:VCENTER_PASSWORD | Out-Null
Get-Datastore -Name 'shared' | Set-Datastore -StorageIOControlEnabled ($env:DS_VARY_SIOC -eq 'on')
