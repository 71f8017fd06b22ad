@echo off
rem Runs Annals with the Java that comes with it.
setlocal DisableDelayedExpansion
"%~dp0..\runtime\bin\java.exe" "@%~dp0..\lib\jvm.options" %ANNALS_JAVA_OPTS% -jar "%~dp0..\lib\annals.jar" %*
exit /b %ERRORLEVEL%
