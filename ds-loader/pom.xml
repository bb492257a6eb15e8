<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdstore</groupId>
    <artifactId>dvdstore</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>ds-loader</artifactId>
  <description>Generates, loads, checks and resets a store.</description>

  <dependencies>
    <dependency>
      <groupId>dvdstore</groupId>
      <artifactId>ds-store</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
