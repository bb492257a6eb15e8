# From the project's root, after ./mvnw package:  docker build -f docker/Dockerfile -t dvdstore .
FROM eclipse-temurin:25-jre AS unpack
COPY ds-cli/target/dvdstore-*-linux-windows.tar.gz /tmp/ds.tar.gz
# Containers bring their own database, so the embedded one stays out.
RUN mkdir /opt/ds && tar -xzf /tmp/ds.tar.gz -C /opt/ds --strip-components=1 --exclude='embedded-postgres-binaries-*'

FROM eclipse-temurin:25-jre
COPY --from=unpack /opt/ds /opt/ds
RUN install -d -o 10001 -g 0 -m 0775 /results
USER 10001
WORKDIR /results
EXPOSE 8080
ENTRYPOINT ["/opt/ds/bin/ds"]
CMD ["--help"]
