<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.annals</groupId>
    <artifactId>annals-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>annals-release</artifactId>
  <packaging>pom</packaging>
  <name>Annals: release</name>
  <description>The zip with its own Java, and the runnable jar.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- Which of the files to make: jar, own-zip, windows-zip, or release for all of them. -->
    <release.target>release</release.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.annals</groupId>
      <artifactId>annals-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <ant antfile="${project.basedir}/build.xml" target="${release.target}">
                  <property name="version" value="${project.version}"/>
                  <property name="duckdb.jar" value="${org.duckdb:duckdb_jdbc:jar}"/>
                </ant>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
