@echo off
rem Double-click this on Windows to start Bluff Lab. pushd also works in a network folder.
pushd "%~dp0"
if not exist start.py (
  echo Unzip the whole folder first, and double-click this file there.
  goto failed
)
set "python=py -3"
%python% -c "pass" >nul 2>&1 || set "python=python"
%python% -c "pass" >nul 2>&1
if errorlevel 1 (
  echo Bluff Lab needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and try again.
  goto failed
)
%python% start.py %*
if not errorlevel 1 exit /b 0
:failed
pause
exit /b 1
