global:
  scrape_interval: 5s

scrape_configs:
  - job_name: web
    metrics_path: /actuator/prometheus
    dns_sd_configs:
      - {names: [web], type: A, port: 8080, refresh_interval: 5s}
  - job_name: driver
    static_configs:
      - targets: ["run:9464"]
