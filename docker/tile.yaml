# Three web servers on the one database, driven as a VMmark-style tile. Give this file last.
services:
  web:
    deploy:
      replicas: 3
    ports: !reset []

  run:
    command:
      - run
      - --target=http://dvdstore-web-1:8080
      - --target=http://dvdstore-web-2:8080
      - --target=http://dvdstore-web-3:8080
      - --preset=vmmark3
      - --profile=tile
      - --warmup=${DS_WARMUP:-1m}
      - --duration=${DS_DURATION:-10m}
      - --metrics-port=9464
      - --metrics-bind=0.0.0.0
