<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="Untitled world" seed="1">
  <Terrain island="false">
    <Setting name="hills" value="0"/>
    <Setting name="shores" value="70"/>
    <Colours>
      <Band from="0" colour="#d9c99a"/>
      <Band from="0.006" colour="#80a34f"/>
      <Band from="0.16" colour="#5f8246"/>
      <Band from="0.48" colour="#8d8577"/>
      <Band from="0.7" colour="#f1f3f5"/>
    </Colours>
  </Terrain>
</Project>
