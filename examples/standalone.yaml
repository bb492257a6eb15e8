# Standalone: what one database VM can do.
# Table: OPM, response times and CPU for each load, and the best load within the limit.
#
#   ds load  --config examples/standalone.yaml --size 100GB
#   ds sweep --config examples/standalone.yaml --dry-run
#   ds sweep --config examples/standalone.yaml --out standalone
#
# The password comes from DS_PASSWORD, or is asked for. The exit status is 3 if any load misses the limit.

targets:
  - {url: "jdbc:sqlserver://db1;databaseName=ds3;trustServerCertificate=true", name: db1}
user: bench
monitors:                      # windows_exporter in the VM; node_exporter uses port 9100
  - {name: db1, url: "http://db1:9182", role: database}

threads: [4, 8, 16, 32, 64]    # or, to let ds choose the loads: find-max: true
qos: p95<500ms
warmup: auto
duration: 10m
repeat: 3
reset: true                    # every run starts from the loaded rows
