x-database: &database
  environment:
    DS_DB: jdbc:postgresql://db/ds3
    DS_USER: postgres

services:
  db:
    image: postgres:18
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=8GB, -c, max_connections=200]
    shm_size: 1gb
    environment:
      POSTGRES_PASSWORD: ${DS_PASSWORD:?choose a password for the database}
    volumes: ["postgresql:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 3s
      retries: 60
  load: *database
  web: *database
  run: *database

volumes:
  postgresql:
