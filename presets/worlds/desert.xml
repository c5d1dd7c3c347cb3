<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="The Red Waste" seed="5">
  <Terrain base="ridged" island="false">
    <Setting name="spacing" value="45"/>
    <Setting name="peak" value="260"/>
    <Setting name="flattening" value="3.0"/>
    <Setting name="erosion" value="65"/>
    <Setting name="scree" value="55"/>
    <Setting name="rivers" value="28"/>
    <Setting name="lakes" value="40"/>
    <Setting name="woodland" value="3"/>
    <Colours>
      <Band from="0" colour="#e8d2a0"/>
      <Band from="0.002" colour="#e2bf85"/>
      <Band from="0.1" colour="#d39a62"/>
      <Band from="0.3" colour="#b8683f"/>
      <Band from="0.8" colour="#c98a5a"/>
    </Colours>
  </Terrain>
  <Climate>
    <Setting name="northTemperature" value="25"/>
    <Setting name="southTemperature" value="28"/>
    <Setting name="cooling" value="6"/>
    <Setting name="rainfall" value="170"/>
  </Climate>
  <Community id="c1" name="Azhar" colour="#17a398">
    <Centre east="0.28" south="0.3"/>
    <Style name="Desert"/>
    <Setting name="influence" value="62"/>
    <Setting name="settlement" value="7"/>
  </Community>
  <Community id="c2" name="Kesh" colour="#e0772f">
    <Centre east="0.72" south="0.42"/>
    <Style name="Desert"/>
    <Setting name="influence" value="55"/>
    <Setting name="settlement" value="7"/>
  </Community>
  <Community id="c3" name="Tamrit" colour="#8e5fbf">
    <Centre east="0.45" south="0.76"/>
    <Style name="Desert"/>
    <Setting name="influence" value="58"/>
    <Setting name="settlement" value="7"/>
  </Community>
  <Viewing hour="17.3"/>
</Project>
