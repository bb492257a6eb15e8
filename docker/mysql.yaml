x-database: &database
  environment:
    DS_DB: jdbc:mysql://db/ds3
    DS_USER: root

services:
  db:
    image: mysql:8.4
    command: [--local-infile=1, --innodb-buffer-pool-size=1G, --innodb-redo-log-capacity=2G]
    environment:
      MYSQL_ROOT_PASSWORD: ${DS_PASSWORD:?choose a password for the database}
    volumes: ["mysql:/var/lib/mysql"]
    healthcheck:
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]
      interval: 3s
      retries: 60
  load: *database
  web: *database
  run: *database

volumes:
  mysql:
