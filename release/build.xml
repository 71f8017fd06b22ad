<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven runs this, with the JDK that it runs on, once cli/target/annals.jar is made. -->
<project name="release" default="release">
  <property name="checkout" location="${basedir}/.."/>
  <property name="classes" location="${checkout}/cli/target/annals.jar"/>
  <property name="target" location="${basedir}/target"/>
  <property name="name" value="annals-${version}"/>
  <!-- The folder that is zipped. Its system and processor are parameters of the target "zip". -->
  <property name="image" location="${target}/${name}"/>

  <target name="release" depends="jar, windows-zip, own-zip"/>

  <!-- Every zip has the modules that the jar's classes name, its libraries' included. -->
  <target name="modules">
    <exec executable="${java.home}/bin/jdeps" outputproperty="named.modules" logerror="true" failonerror="true">
      <arg line="--print-module-deps --ignore-missing-deps"/>
      <arg file="${classes}"/>
    </exec>
    <!-- No class names these two: they provide the rarer encodings, and zip file systems. -->
    <property name="modules" value="${named.modules},jdk.charsets,jdk.zipfs"/>
  </target>

  <!-- The zip for the system that Maven runs on. -->
  <target name="own-zip" depends="modules">
    <condition property="own.system" value="windows"><os family="windows"/></condition>
    <condition property="own.system" value="macos" else="linux"><os family="mac"/></condition>
    <condition property="own.processor" value="arm64" else="amd64"><os arch="aarch64"/></condition>
    <antcall target="zip">
      <param name="system" value="${own.system}"/>
      <param name="processor" value="${own.processor}"/>
      <param name="jdk" location="${java.home}"/>
      <param name="runs.here" value="true"/>
    </antcall>
  </target>

  <!-- The zip for Windows, on any system, where -Dwindows.jdk names the folder of a Windows JDK. -->
  <target name="windows-zip" depends="modules" if="windows.jdk">
    <fail message="-Dwindows.jdk must be the full path of a Windows JDK, with bin/java.exe and jmods. ${windows.jdk} is not.">
      <condition>
        <not><and>
          <available file="${windows.jdk}/bin/java.exe"/>
          <available file="${windows.jdk}/jmods/java.base.jmod"/>
        </and></not>
      </condition>
    </fail>
    <antcall target="zip">
      <param name="system" value="windows"/>
      <param name="processor" value="amd64"/>
      <param name="jdk" location="${windows.jdk}"/>
    </antcall>
  </target>

  <!--
    The native code of DuckDB, zstd and JNA lies beside the jar. From inside it, each library would
    unpack its own at every start into the temporary folder, which may forbid programs.
  -->
  <target name="files">
    <condition property="duckdb.platform" value="osx_universal" else="${system}_${processor}">
      <equals arg1="${system}" arg2="macos"/>
    </condition>
    <delete dir="${image}"/>
    <copy todir="${image}">
      <fileset dir="${basedir}" includes="bin/**, lib/**"/>
      <fileset dir="${checkout}" includes="README.md, LICENSE*, docs/**, examples/**"/>
    </copy>
    <fixcrlf srcdir="${image}/bin" includes="*.cmd" eol="crlf"/>
    <copy file="${classes}" todir="${image}/lib"/>
    <unzip src="${duckdb.jar}" dest="${image}/lib">
      <patternset includes="libduckdb_java.so_${duckdb.platform}"/>
    </unzip>
    <fail message="DuckDB has no library for ${duckdb.platform}.">
      <condition><not><available file="${image}/lib/libduckdb_java.so_${duckdb.platform}"/></not></condition>
    </fail>
    <condition property="zstd.system" value="darwin"><equals arg1="${system}" arg2="macos"/></condition>
    <condition property="zstd.system" value="win" else="linux"><equals arg1="${system}" arg2="windows"/></condition>
    <condition property="zstd.processor" value="aarch64"><equals arg1="${processor}" arg2="arm64"/></condition>
    <condition property="zstd.processor" value="x86_64" else="amd64"><equals arg1="${system}" arg2="macos"/></condition>
    <unzip src="${classes}" dest="${image}/lib">
      <patternset includes="${zstd.system}/${zstd.processor}/libzstd-jni-*"/>
      <flattenmapper/>
    </unzip>
    <condition property="for.windows"><equals arg1="${system}" arg2="windows"/></condition>
  </target>

  <target name="windows-files" depends="files" if="for.windows">
    <unzip src="${classes}" dest="${image}/lib">
      <patternset includes="com/sun/jna/win32-x86-64/jnidispatch.dll"/>
      <flattenmapper/>
    </unzip>
  </target>

  <target name="runtime" depends="files">
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="--add-modules ${modules} --no-header-files --no-man-pages"/>
      <!-- Native code is stripped by this system's tools, which may not know another system's. -->
      <arg value="--strip-debug" if:set="runs.here" xmlns:if="ant:if"/>
      <arg value="--strip-java-debug-attributes" unless:set="runs.here" xmlns:unless="ant:unless"/>
      <arg value="--module-path"/>
      <arg file="${jdk}/jmods"/>
      <arg value="--output"/>
      <arg file="${image}/runtime"/>
    </exec>
  </target>

  <!-- The JDK's own class archive, on which the launcher's builds. Only that JVM can write it. -->
  <target name="class-archive" depends="runtime" if="runs.here">
    <exec executable="${image}/runtime/bin/java" failonerror="true">
      <arg line="-XX:+UseSerialGC -Xshare:dump -Xlog:disable"/>
    </exec>
  </target>

  <target name="completion" depends="files">
    <mkdir dir="${image}/completion"/>
    <exec executable="${java.home}/bin/java" output="${image}/completion/annals.bash" logerror="true" failonerror="true">
      <arg value="-cp"/>
      <arg file="${classes}"/>
      <arg value="dev.annals.cli.CompletionScript"/>
    </exec>
  </target>

  <target name="zip" depends="windows-files, class-archive, completion">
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
