<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven runs this, with the JDK that it runs on, once cli/target/annals.jar is made. -->
<project name="release" default="release">
  <property name="checkout" location="${basedir}/.."/>
  <property name="classes" location="${checkout}/cli/target/annals.jar"/>
  <property name="target" location="${basedir}/target"/>
  <property name="name" value="annals-${version}"/>
  <property name="image" location="${target}/${name}"/>

  <condition property="system" value="windows"><os family="windows"/></condition>
  <condition property="system" value="macos" else="linux"><os family="mac"/></condition>
  <condition property="processor" value="arm64" else="amd64"><os arch="aarch64"/></condition>
  <condition property="native" value="osx_universal" else="${system}_${processor}"><os family="mac"/></condition>

  <target name="release" depends="zip, jar"/>

  <target name="files">
    <delete dir="${image}"/>
    <copy todir="${image}">
      <fileset dir="${basedir}" includes="bin/**, lib/**"/>
      <fileset dir="${checkout}" includes="README.md, LICENSE*, docs/**, examples/**"/>
    </copy>
    <fixcrlf srcdir="${image}/bin" includes="*.cmd" eol="crlf"/>
    <copy file="${classes}" todir="${image}/lib"/>
    <unzip src="${duckdb.jar}" dest="${image}/lib">
      <patternset includes="libduckdb_java.so_${native}"/>
    </unzip>
  </target>

  <target name="runtime" depends="files">
    <exec executable="${java.home}/bin/jdeps" outputproperty="modules" logerror="true" failonerror="true">
      <arg line="--print-module-deps --ignore-missing-deps"/>
      <arg file="${classes}"/>
    </exec>
    <!-- No class names the two last modules: they provide the rarer encodings, and zip file systems. -->
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="--add-modules ${modules},jdk.charsets,jdk.zipfs --strip-debug --no-header-files --no-man-pages --output"/>
      <arg file="${image}/runtime"/>
    </exec>
    <!-- The JDK's own class archive, on which the launcher's builds. -->
    <exec executable="${image}/runtime/bin/java" failonerror="true">
      <arg line="-XX:+UseSerialGC -Xshare:dump -Xlog:disable"/>
    </exec>
  </target>

  <target name="completion" depends="runtime">
    <mkdir dir="${image}/completion"/>
    <exec executable="${image}/runtime/bin/java" failonerror="true">
      <arg value="-cp"/>
      <arg file="${classes}"/>
      <arg line="picocli.AutoComplete dev.annals.cli.Main --completionScript"/>
      <arg file="${image}/completion/annals.bash"/>
    </exec>
  </target>

  <target name="zip" depends="completion">
    <property name="zip" location="${target}/${name}-${system}-${processor}.zip"/>
    <property name="programs" value="bin/annals, runtime/bin/*, runtime/lib/jspawnhelper, runtime/lib/jexec"/>
    <delete file="${zip}"/>
    <zip destfile="${zip}" encoding="UTF-8">
      <zipfileset dir="${image}" prefix="${name}" excludes="${programs}"/>
      <zipfileset dir="${image}" prefix="${name}" includes="${programs}" filemode="755"/>
    </zip>
  </target>

  <!-- With DuckDB for every platform inside. -->
  <target name="jar">
    <delete file="${target}/${name}.jar"/>
    <zip destfile="${target}/${name}.jar" encoding="UTF-8">
      <zipfileset src="${classes}"/>
      <zipfileset src="${duckdb.jar}" includes="libduckdb_java.so_*"/>
    </zip>
  </target>
</project>
