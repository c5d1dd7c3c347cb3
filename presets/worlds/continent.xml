<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="The Great Continent" seed="4">
  <Terrain island="true">
    <Setting name="width" value="16384"/>
    <Setting name="depth" value="16384"/>
    <Setting name="samples" value="4097"/>
    <Setting name="hills" value="900"/>
    <Setting name="smallestHill" value="2"/>
    <Setting name="largestHill" value="10"/>
    <Setting name="peak" value="900"/>
    <Setting name="flattening" value="2.2"/>
    <Setting name="shores" value="70"/>
    <Colours>
      <Band from="0" colour="#d9c99a"/>
      <Band from="0.0025" colour="#80a34f"/>
      <Band from="0.16" colour="#5f8246"/>
      <Band from="0.48" colour="#8d8577"/>
      <Band from="0.7" colour="#f1f3f5"/>
    </Colours>
  </Terrain>
  <Climate>
    <Setting name="northTemperature" value="1"/>
    <Setting name="southTemperature" value="22"/>
    <Setting name="rainShadow" value="60"/>
  </Climate>
  <Community id="c1" name="Aldermark" colour="#d1495b">
    <Centre east="0.25" south="0.42"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c2" name="Skarvold" colour="#3d7ec9">
    <Centre east="0.32" south="0.22"/>
    <Style name="Northern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c3" name="Solvara" colour="#edae49">
    <Centre east="0.52" south="0.78"/>
    <Style name="Southern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c4" name="Merrowen" colour="#8e5fbf">
    <Centre east="0.72" south="0.4"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c5" name="Hrafnheim" colour="#17a398">
    <Centre east="0.52" south="0.18"/>
    <Style name="Northern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c6" name="Glenmorrow" colour="#e0772f">
    <Centre east="0.44" south="0.38"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c7" name="Valdoro" colour="#d96ba8">
    <Centre east="0.32" south="0.76"/>
    <Style name="Southern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c8" name="Ulvedal" colour="#6b7280">
    <Centre east="0.7" south="0.23"/>
    <Style name="Northern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c9" name="Lysmarch" colour="#a3342c">
    <Centre east="0.2" south="0.6"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c10" name="Azhar" colour="#3fb6c9">
    <Centre east="0.72" south="0.74"/>
    <Style name="Desert"/>
    <Setting name="influence" value="70"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c11" name="Eastwend" colour="#7a9a2e">
    <Centre east="0.8" south="0.57"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Community id="c12" name="Corvenna" colour="#b58a2a">
    <Centre east="0.52" south="0.58"/>
    <Style name="Southern"/>
    <Setting name="influence" value="100"/>
    <Setting name="settlement" value="100"/>
  </Community>
  <Viewing hour="17"/>
</Project>
