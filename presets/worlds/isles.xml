<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="The Green Isles" seed="1">
  <Terrain base="archipelago" island="true">
    <Setting name="shores" value="70"/>
    <Colours>
      <Band from="0" colour="#d9c99a"/>
      <Band from="0.006" colour="#80a34f"/>
      <Band from="0.16" colour="#5f8246"/>
      <Band from="0.48" colour="#8d8577"/>
      <Band from="0.7" colour="#f1f3f5"/>
    </Colours>
  </Terrain>
  <Community id="c1" name="Aldermark" colour="#d1495b">
    <Centre east="0.33" south="0.68"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="62"/>
  </Community>
  <Community id="c2" name="Skarvold" colour="#3d7ec9">
    <Centre east="0.36" south="0.28"/>
    <Style name="Northern"/>
    <Setting name="influence" value="48"/>
  </Community>
  <Community id="c3" name="Solvara" colour="#edae49">
    <Centre east="0.78" south="0.58"/>
    <Style name="Southern"/>
    <Setting name="influence" value="54"/>
  </Community>
  <Community id="c4" name="Merrowen" colour="#8e5fbf">
    <Centre east="0.72" south="0.33"/>
    <Centre east="0.76" south="0.13"/>
    <Style name="Timbered" weight="60"/>
    <Style name="Northern" weight="30"/>
    <Setting name="influence" value="46"/>
  </Community>
  <Viewing hour="17"/>
</Project>
