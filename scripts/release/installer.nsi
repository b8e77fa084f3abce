; The Windows installer. windows.py writes a script that defines VERSION, FOLDER, ICON, PICTURE
; and the macro FOR_EACH_SUFFIX, and then includes this one.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\qtmines"

Name qtmines
BrandingText "qtmines ${VERSION}"
ManifestDPIAware true
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\qtmines"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName qtmines
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "qtmines setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION StartGame
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GAMES_STAY)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language picks one of these, or else the first. NSIS's pages address the player
; formally, so these sentences do too.
!macro LANGUAGE NAME CODE WELCOME GAMES_STAY STILL_OPEN
  !insertmacro MUI_LANGUAGE "${NAME}"
  LangString WELCOME ${LANG_${NAME}} "${WELCOME}"
  LangString GAMES_STAY ${LANG_${NAME}} "${GAMES_STAY}"
  LangString STILL_OPEN ${LANG_${NAME}} "${STILL_OPEN}"
  !insertmacro TYPE_NAMES_${CODE} ${LANG_${NAME}}
!macroend

!insertmacro LANGUAGE English en \
  "qtmines ${VERSION} will be installed for you alone.$\n$\nIf qtmines is open, it is closed first. Your games and settings are kept." \
  "qtmines will be removed. Your games and settings stay on this computer." \
  "qtmines is still running. Close it, then try again."
!insertmacro LANGUAGE German de \
  "qtmines ${VERSION} wird nur für Sie installiert.$\n$\nIst qtmines geöffnet, wird es vorher geschlossen. Ihre Spiele und Einstellungen bleiben erhalten." \
  "qtmines wird entfernt. Ihre Spiele und Einstellungen bleiben auf diesem Computer." \
  "qtmines läuft noch. Schließen Sie es und versuchen Sie es dann erneut."
!insertmacro LANGUAGE Spanish es \
  "qtmines ${VERSION} se instalará solo para usted.$\n$\nSi qtmines está abierto, se cerrará antes. Sus partidas y ajustes se conservan." \
  "Se quitará qtmines. Sus partidas y ajustes se quedan en este equipo." \
  "qtmines sigue abierto. Ciérrelo y vuelva a intentarlo."
!insertmacro LANGUAGE French fr \
  "qtmines ${VERSION} sera installé pour vous seulement.$\n$\nSi qtmines est ouvert, il sera d’abord fermé. Vos parties et vos réglages sont conservés." \
  "qtmines sera supprimé. Vos parties et vos réglages restent sur cet ordinateur." \
  "qtmines est encore ouvert. Fermez-le, puis réessayez."
!insertmacro LANGUAGE SimpChinese zh_CN \
  "将仅为你安装 qtmines ${VERSION}。$\n$\n如果 qtmines 正在运行，会先将其关闭。你的对局和设置都会保留。" \
  "将移除 qtmines。你的对局和设置仍会保留在这台电脑上。" \
  "qtmines 仍在运行。请先关闭它，然后重试。"

; Windows lets nobody write to a program that is running.
!macro NOTE_IF_RUNNING PROGRAM
  ${If} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${If} ${Errors}
      StrCpy $R1 running
    ${Else}
      FileClose $0
    ${EndIf}
  ${EndIf}
!macroend

; Does what a click on each window's close button does, so that the game saves itself.
!macro CLOSE_WINDOWS
  StrCpy $0 0
  ${Do}
    FindWindow $0 "" "" 0 $0
    ${IfThen} $0 = 0 ${|} ${Break} ${|}
    System::Call 'user32::IsWindowVisible(p r0) i .r1'
    ${IfThen} $1 = 0 ${|} ${Continue} ${|}
    System::Call 'user32::GetWindowThreadProcessId(p r0, *i .r1)'
    System::Call 'kernel32::OpenProcess(i 0x1000, i 0, i r1) p .r2' ; Only to ask about it.
    System::Call 'kernel32::QueryFullProcessImageNameW(p r2, i 0, w .r3, *i ${NSIS_MAX_STRLEN})'
    System::Call 'kernel32::CloseHandle(p r2)'
    ${If} $3 == "$INSTDIR\qtmines.exe"
    ${OrIf} $3 == "$INSTDIR\qtmines-console.exe"
      System::Call 'user32::PostMessageW(p r0, i ${WM_CLOSE}, p 0, p 0)'
    ${EndIf}
  ${Loop}
!macroend

; A running game loads parts of itself as it needs them, so it must end before any file changes.
; It is never killed. If it stays for 20 seconds and the player gives up, nothing has changed.
!macro CLOSE_GAME
  StrCpy $R0 0
  ${Do}
    StrCpy $R1 ""
    !insertmacro NOTE_IF_RUNNING qtmines.exe
    !insertmacro NOTE_IF_RUNNING qtmines-console.exe
    ${IfThen} $R1 == "" ${|} ${Break} ${|}
    IntOp $R0 $R0 + 1
    ${If} $R0 > 40
      ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDRETRY`
        Abort
      ${EndIf}
      StrCpy $R0 0
    ${EndIf}
    !insertmacro CLOSE_WINDOWS
    Sleep 500
  ${Loop}
!macroend

; A suffix that another program already opens stays its own, and we join "Open with".
!macro ADD_SUFFIX SUFFIX TYPE
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "$(${TYPE})"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\qtmines.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\qtmines.exe" "%1"'
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${TYPE}" ""
  ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
  ReadRegStr $1 HKLM "${CLASSES}\${SUFFIX}" ""
  ${If} "$0$1" == ""
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${TYPE}"
  ${EndIf}
!macroend

!macro REMOVE_SUFFIX SUFFIX TYPE
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${TYPE}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
  ${If} $0 == "${TYPE}"
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

; Only what we put there. The player's games are in another folder.
!macro REMOVE_PROGRAM
  ${If} ${FileExists} "$INSTDIR\_internal\qtmines\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\qtmines.exe"
  Delete "$INSTDIR\qtmines-console.exe"
!macroend

; A program that we start has our rights. One that Explorer starts has the player's.
Function StartGame
  UserInfo::GetAccountType
  Pop $0
  ${If} $0 == Admin
    Exec '"$WINDIR\explorer.exe" "$INSTDIR\qtmines.exe"'
  ${Else}
    Exec '"$INSTDIR\qtmines.exe"'
  ${EndIf}
FunctionEnd

Section
  !insertmacro CLOSE_GAME
  !insertmacro REMOVE_PROGRAM
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\qtmines.lnk" "$INSTDIR\qtmines.exe"
  !insertmacro FOR_EACH_SUFFIX ADD_SUFFIX
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName qtmines
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\qtmines.exe"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro CLOSE_GAME
  !insertmacro REMOVE_PROGRAM
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\qtmines.lnk"
  !insertmacro FOR_EACH_SUFFIX REMOVE_SUFFIX
  ${RefreshShellIcons}
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
