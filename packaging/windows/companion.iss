; The installer, for Inno Setup 6. It needs no administrator, and uninstalling leaves the user's memory.
[Setup]
AppId=app.companion.desktop
AppName=Companion
AppVersion={#Version}
DefaultDirName={autopf}\Companion
PrivilegesRequired=lowest
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
SourceDir=..\..
SetupIconFile=build\icons\companion.ico
UninstallDisplayIcon={app}\companion-window.exe
OutputDir=dist
OutputBaseFilename=companion-{#Version}-setup
WizardStyle=modern

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\companion\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Companion"; Filename: "{app}\companion-window.exe"

[Run]
Filename: "{app}\companion-window.exe"; Description: "Open Companion"; Flags: nowait postinstall skipifsilent
