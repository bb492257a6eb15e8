# Microsoft's SQL Server 2022 image, with the full-text search that it leaves out.
ARG MSSQL_IMAGE
FROM ${MSSQL_IMAGE}
ARG MSSQL_REPOURL
USER root
ADD  ${MSSQL_REPOURL}/keys/microsoft.asc /etc/apt/trusted.gpg.d/microsoft.asc
RUN chmod 644 /etc/apt/trusted.gpg.d/microsoft.asc \
    && . /etc/os-release \
    && echo "deb [arch=amd64] ${MSSQL_REPOURL}/ubuntu/${VERSION_ID}/mssql-server-2022 ${VERSION_CODENAME} main" >/etc/apt/sources.list.d/mssql-server.list \
    && apt-get update \
    && apt-get install -y --no-install-recommends mssql-server-fts \
    && rm -rf /var/lib/apt/lists/*
USER mssql
