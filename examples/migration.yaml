# Storage migration: what moving one disk of a busy database VM costs.
# Table: the time to move, the stall, and the change in OPM, response time and CPU for each order.
#
#   ds load  --config examples/migration.yaml --size 100GB --place "data=E:\data,index=F:\index,log=G:\log"
#   ds sweep --config examples/migration.yaml --out migration
#
# "govc vm.migrate" moves all of a VM's disks, so this study uses PowerCLI. Put your names into move-disk.ps1.

targets:
  - {url: "jdbc:sqlserver://db1;databaseName=ds3;trustServerCertificate=true", name: db1}
user: bench
monitors:
  - {name: db1, url: "http://db1:9182", role: database}

vary:                          # the commands get these as DS_VARY_DISK and DS_VARY_STORAGE
  label.disk: [data, index, log]
  label.storage: [hdd, ssd]

before: pwsh -File examples/move-disk.ps1 source
event: move@10m=pwsh -File examples/move-disk.ps1 destination
after: pwsh -File examples/move-disk.ps1 home

threads: 16
think-time: 50ms
qos: failedEvents<1            # a move that failed fails its point
warmup: auto
duration: 40m                  # ten minutes of baseline, the move, and time to recover
repeat: 3
reset: true
