<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.qtmines.qtmines</id>
  <name>qtmines</name>
  <summary>Minesweeper that explains its hints and tells you why you lost</summary>
  <description>
    <p>
      Open every cell that hides no mine. Play the classic game, or boards that never need a
      guess, with the mouse, with the keyboard or in a terminal.
    </p>
    <p>
      A hint shows the reasoning behind it. Every finished game can be replayed and reviewed move
      by move, and so can the replays of other Minesweepers.
    </p>
  </description>
  <launchable type="desktop-id">qtmines.desktop</launchable>
  <provides>
    <binary>qtmines</binary>
    <mediatype>application/x-qtmines</mediatype>
    <mediatype>application/x-minesweeper-replay</mediatype>
    <mediatype>application/x-minesweeper-board</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
