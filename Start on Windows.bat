@echo off
rem Double-click this to start the referee. The first start fetches Python and the libraries into this folder.
rem A path may hold brackets, so nothing here is in a bracketed block.
setlocal
set "VERSION=3.12.16"
set "RELEASES=https://github.com/astral-sh/python-build-standalone/releases/download"
set "BUILD=20261215"
set "SHA256=51ce1061f62891598a63d3adefd55d4e6381ac82f2d2dbc7fe352511789831da"
set "PYTHON=%~dp0.python\%VERSION%\python.exe"
set "REFEREE_LAUNCHER=%~f0"
set PYTHONHOME=
set PYTHONPATH=
if "%~1"=="" title Referee - close this window to stop

if exist "%~dp0program\python.exe" goto self_contained
if not exist "%~dp0run.py" goto still_zipped
if not exist "%PYTHON%" call :fetch_python
if not exist "%PYTHON%" goto failed
"%PYTHON%" "%~dp0run.py" %*
goto ended

:self_contained
"%~dp0program\python.exe" -I -m referee %*
goto ended

:still_zipped
echo This folder is still zipped. Right-click the zip file, choose Extract All, and start again in the new folder. 1>&2
:failed
set STATUS=1
goto leave

:ended
set STATUS=%ERRORLEVEL%
:leave
rem After a double click the window would close before its last line was read.
if not "%STATUS%"=="0" if "%~1"=="" pause
exit /b %STATUS%

:fetch_python
rem It is unpacked aside and then renamed, so a start that is cut short leaves no half of a Python.
set "PART=part-%RANDOM%"
set "PROBLEM=Nothing can be saved in this folder. Move it to your own disk, and start again."
mkdir "%~dp0.python\%PART%"
pushd "%~dp0.python\%PART%"
if errorlevel 1 goto tell
set "PROBLEM=The referee needs 64-bit Windows 10 or 11."
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto tidy
echo Fetching Python. This happens once. 1>&2
set "PROBLEM=Python could not be fetched. Check the internet connection, and start again."
call curl --fail --location --retry 2 --progress-bar --output python.tar.gz "%RELEASES%/%BUILD%/cpython-%VERSION%+%BUILD%-x86_64-pc-windows-msvc-install_only_stripped.tar.gz"
if errorlevel 1 goto tidy
set "PROBLEM=Python arrived damaged, or a web filter replaced it. Start again, or try another network."
call certutil -hashfile python.tar.gz SHA256 >sum.txt
"%SystemRoot%\System32\find.exe" "%SHA256%" sum.txt >nul
if errorlevel 1 goto tidy
set "PROBLEM=Python could not be unpacked. Free 1 GB of the disk, and start again."
call tar -xzf python.tar.gz
if errorlevel 1 goto tidy
if not exist "%PYTHON%" rmdir /s /q "..\%VERSION%" 2>nul
if not exist "%PYTHON%" move python "..\%VERSION%" >nul
:tidy
cd ..
rmdir /s /q "%PART%"
if exist "%PYTHON%" for /d %%P in (part-*) do rmdir /s /q "%%P" 2>nul
popd
:tell
if not exist "%PYTHON%" echo %PROBLEM% 1>&2
exit /b
