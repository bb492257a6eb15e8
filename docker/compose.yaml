# Loads, serves and drives. Add one of postgresql.yaml, mysql.yaml and sqlserver.yaml; see docs/deploying.md.
name: dvdstore

x-ds: &ds
  image: dvdstore
  environment:
    DS_PASSWORD: ${DS_PASSWORD:?choose a password for the database}

services:
  load:
    <<: *ds
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [load, "--size=${DS_SIZE:-10MB}"]
    depends_on:
      db:
        condition: service_healthy

  web:
    <<: *ds
    command: [web, --bind=0.0.0.0]
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      load:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/8080 && printf "GET /actuator/health/readiness HTTP/1.0\r\n\r\n" >&3 && grep -q UP <&3']
      interval: 5s
      retries: 30

  run:
    <<: *ds
    command: [run, --target=http://web:8080, "--threads=${DS_THREADS:-8}", "--warmup=${DS_WARMUP:-1m}", "--duration=${DS_DURATION:-5m}", --metrics-port=9464, --metrics-bind=0.0.0.0]
    volumes: ["results:/results"]
    stop_grace_period: 1m
    depends_on:
      web:
        condition: service_healthy

  prometheus:
    profiles: [dashboard]
    image: prom/prometheus:v3.5.0
    volumes: ["./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro"]
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    profiles: [dashboard]
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboard.json
    volumes:
      - ./monitoring/datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ./monitoring/dashboard.json:/dashboard.json:ro
    ports: ["127.0.0.1:3000:3000"]

volumes:
  results:
