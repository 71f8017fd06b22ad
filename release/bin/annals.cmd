@echo off
rem Runs Annals with the Java that comes with it.
setlocal DisableDelayedExpansion
set "ANNALS_HOME=%~dp0.."

rem Printed commands name this file by its path, unless the PATH leads to it.
set "ANNALS_CALLED=%~f0"
for %%F in (annals.cmd) do if /i "%%~$PATH:F"=="%ANNALS_CALLED%" set "ANNALS_CALLED=annals"

"%ANNALS_HOME%\runtime\bin\java.exe" "@%ANNALS_HOME%\lib\jvm.options" "-Dannals.command=%ANNALS_CALLED%" "-Djna.boot.library.path=%ANNALS_HOME%\lib" %ANNALS_JAVA_OPTS% -jar "%ANNALS_HOME%\lib\annals.jar" %*
exit /b %ERRORLEVEL%
