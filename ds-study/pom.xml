<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdstore</groupId>
    <artifactId>dvdstore</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>ds-study</artifactId>
  <description>Sweeps and studies: many runs, and what happens between them.</description>

  <dependencies>
    <dependency>
      <groupId>dvdstore</groupId>
      <artifactId>ds-driver</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dvdstore</groupId>
      <artifactId>ds-loader</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
