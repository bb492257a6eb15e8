<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdstore</groupId>
    <artifactId>dvdstore</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>ds-bench</artifactId>
  <description>Measures ds itself against baselines. Not part of the distribution.</description>

  <dependencies>
    <dependency>
      <groupId>dvdstore</groupId>
      <artifactId>ds-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
