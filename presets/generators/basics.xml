<?xml version="1.0" encoding="UTF-8"?>
<!-- Shared materials, and the plain shapes that LOD rules put in place of detail. Each fills the frame. -->
<Library version="1">
  <Material name="Masonry" colour="#b4ad9e" pattern="masonry"/>
  <Material name="Slate" colour="#5c6773" pattern="tile"/>
  <Material name="Timber" colour="#8e6a47" pattern="planks"/>
  <Material name="Iron" colour="#565a61" metal="0.85" rough="0.5"/>
  <Material name="Glass" colour="#34495a" pattern="glass"/>
  <Material name="ClearGlass" colour="#34495a" pattern="glass" alpha="blend" opacity="0.6"/>
  <Material name="Lamplight" colour="#ffd98a" glows="true"/>

  <Class name="Rectangle3D">
    <Constructor>
      <Rectangle both="true"/>
    </Constructor>
  </Class>

  <Class name="Plain">
    <Method name="Cuboid">
      <Box omit="bottom"/>
    </Method>
    <Method name="Walls">
      <Box omit="top bottom"/>
    </Method>
    <Method name="Panel" description="A face just in front of a wall">
      <Rectangle move="(0, 0, 0.06)"/>
    </Method>
    <Method name="Spike">
      <Parameter name="_sides" type="Number" default="5"/>
      <Cone sides="_sides" smooth="false" omit="bottom"/>
    </Method>
  </Class>
</Library>
