x-database: &database
  environment:
    DS_DB: jdbc:sqlserver://db;databaseName=ds3;trustServerCertificate=true
    DS_USER: sa

services:
  db:
    build:
      context: .
      dockerfile: sqlserver.Dockerfile
      args:
        MSSQL_IMAGE: ${MSSQL_IMAGE:?name the SQL Server 2022 image of Microsoft, or your mirror of it}
        MSSQL_REPOURL: ${MSSQL_REPOURL:?give the address of the Linux package repository of Microsoft, or of your mirror}
    environment:
      ACCEPT_EULA: ${ACCEPT_EULA:?set it to Y if you accept the licence of SQL Server}
      MSSQL_SA_PASSWORD: ${DS_PASSWORD:?choose a password for the database}
    volumes: ["sqlserver:/var/opt/mssql"]
    healthcheck:
      test: [CMD-SHELL, 'SQLCMDPASSWORD="$$MSSQL_SA_PASSWORD" /opt/mssql-tools18/bin/sqlcmd -C -U sa -Q "SELECT 1"']
      interval: 5s
      retries: 60
  load: *database
  web: *database
  run: *database

volumes:
  sqlserver:
