<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdstore</groupId>
    <artifactId>dvdstore</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>ds-selftest</artifactId>
  <description>Tries all of ds on a user's own server.</description>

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
    <dependency>
      <groupId>dvdstore</groupId>
      <artifactId>ds-web</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
      <exclusions>
        <!-- Only soft assertions need it. -->
        <exclusion>
          <groupId>net.bytebuddy</groupId>
          <artifactId>byte-buddy</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
