<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-qtmines">
    <comment>qtmines game</comment>
    <comment xml:lang="de">qtmines-Spiel</comment>
    <comment xml:lang="es">partida de qtmines</comment>
    <comment xml:lang="fr">partie de qtmines</comment>
    <comment xml:lang="zh_CN">qtmines 对局</comment>
    <sub-class-of type="application/json"/>
    <icon name="qtmines"/>
    <glob pattern="*.qtmines"/>
  </mime-type>
  <!-- These suffixes are other programs'. A weight below 50 lets their own types win. -->
  <mime-type type="application/x-minesweeper-replay">
    <comment>Minesweeper replay</comment>
    <comment xml:lang="de">Minesweeper-Aufzeichnung</comment>
    <comment xml:lang="es">repetición de Buscaminas</comment>
    <comment xml:lang="fr">enregistrement de Démineur</comment>
    <comment xml:lang="zh_CN">扫雷录像</comment>
    <icon name="qtmines"/>
    <glob pattern="*.avf" weight="60"/> <!-- Or it passes for a rare kind of AVI video. -->
    <glob pattern="*.evf" weight="40"/>
    <glob pattern="*.mvf" weight="40"/>
    <glob pattern="*.rmv" weight="40"/>
  </mime-type>
  <mime-type type="application/x-minesweeper-board">
    <comment>Minesweeper board</comment>
    <comment xml:lang="de">Minesweeper-Spielfeld</comment>
    <comment xml:lang="es">tablero de Buscaminas</comment>
    <comment xml:lang="fr">grille de Démineur</comment>
    <comment xml:lang="zh_CN">扫雷棋盘</comment>
    <icon name="qtmines"/>
    <glob pattern="*.mbf" weight="40"/>
    <glob pattern="*.mine" weight="40"/>
  </mime-type>
</mime-info>
