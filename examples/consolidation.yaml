# Consolidation: how many VMs fit on one host.
# Table: total OPM, OPM for each VM, host CPU and disk latency, and the most VMs that keep their limits.
#
#   ds load  --config examples/consolidation.yaml --size 10GB
#   ds sweep --config examples/consolidation.yaml --out consolidation
#
# ESXi has no exporter. Run "esxtop -b -d 5 > host.csv" on it meanwhile, and afterwards:
#
#   ds report consolidation --import host.csv

targets:
  - {url: "jdbc:postgresql://vm1/ds3", name: vm1}
  - {url: "jdbc:postgresql://vm2/ds3", name: vm2}
  - {url: "jdbc:postgresql://vm3/ds3", name: vm3}
  - {url: "jdbc:postgresql://vm4/ds3", name: vm4}
  - {url: "jdbc:postgresql://vm5/ds3", name: vm5}
  - {url: "jdbc:postgresql://vm6/ds3", name: vm6}
  - {url: "jdbc:postgresql://vm7/ds3", name: vm7}
  - {url: "jdbc:postgresql://vm8/ds3", name: vm8}
user: bench

add-targets: true              # vm1, then vm1 and vm2, and so on. For tiles of three, add: step: 3
threads: 12                    # find this first, with: ds sweep --target ... --think-time 100ms --cpu 70 --monitor ...
think-time: 100ms
qos: p95<500ms
warmup: auto
duration: 10m
repeat: 3
reset: true

# Notes the host's state beside each run. govc takes its login from GOVC_URL, GOVC_USERNAME and GOVC_PASSWORD.
after: govc host.info esx1 > "$DS_OUT/host.txt"
