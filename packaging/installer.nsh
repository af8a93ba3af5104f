!include "${PROJECT_DIR}\.cache\package\file-types.nsh"

; Windows keeps this folder on every user's PATH, so the PATH itself need not be rewritten.
!define LOZENGE_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\lozenge.cmd"

; Lozenge goes in Open With, and becomes the default only for its own projects.
!macro offerFileType EXTENSION TITLE IS_OWN
  WriteRegStr HKCU "Software\Classes\Lozenge.${EXTENSION}" "" "${TITLE}"
  WriteRegStr HKCU "Software\Classes\Lozenge.${EXTENSION}\DefaultIcon" "" "$INSTDIR\${APP_EXECUTABLE_FILENAME},0"
  WriteRegStr HKCU "Software\Classes\Lozenge.${EXTENSION}\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr HKCU "Software\Classes\.${EXTENSION}\OpenWithProgids" "Lozenge.${EXTENSION}" ""
  !if ${IS_OWN} == 1
    WriteRegStr HKCU "Software\Classes\.${EXTENSION}" "" "Lozenge.${EXTENSION}"
  !endif
!macroend

!macro withdrawFileType EXTENSION TITLE IS_OWN
  DeleteRegKey HKCU "Software\Classes\Lozenge.${EXTENSION}"
  DeleteRegValue HKCU "Software\Classes\.${EXTENSION}\OpenWithProgids" "Lozenge.${EXTENSION}"
  !if ${IS_OWN} == 1
    DeleteRegKey HKCU "Software\Classes\.${EXTENSION}"
  !endif
!macroend

!macro customInstall
  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${LOZENGE_COMMAND}" w
  ; A variable, because the user's name may not fit the console's code page.
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\${APP_FILENAME}\resources\bin\lozenge.cmd" %*$\r$\n'
  FileClose $0

  !insertmacro forEachFileType offerFileType
  ; SHCNE_ASSOCCHANGED has Explorer read the file types again.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro customUnInstall
  Delete "${LOZENGE_COMMAND}"
  !insertmacro forEachFileType withdrawFileType
!macroend
