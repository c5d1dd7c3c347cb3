<?xml version="1.0" encoding="UTF-8"?>
<!-- The paper's models: cuboids on an orange one. -->
<PartKit version="1" name="cuboids" title="Cuboids" components="2 6" traits="4" test="keyhole">
  <Keyhole length="6" width="1.8"/>
  <Substance name="orange" colour="#e8872e" density="1000"/>
  <Substance name="green" colour="#58a85c" density="500"/>
  <Substance name="blue" colour="#3f7fd0" density="2000"/>
  <Substance name="purple" colour="#8a5ac8" density="5000"/>
  <Substance name="red" colour="#d4484a" density="10000"/>
  <Role on="base" substances="orange"/>
  <Role on="face" substances="green blue purple red"/>

  <Part name="Bar" fits="base" method="Parts.Block" coarse="Parts.Block" size="3 0.8 0.8">
    <Point kind="face" at="0 0.5 0.5" roll="90"/>
    <Point kind="face" at="1 0.5 0.5" roll="-90"/>
    <Point kind="face" at="0.25 1 0.5"/>
    <Point kind="face" at="0.75 1 0.5"/>
    <Point kind="face" at="0.25 0 0.5" roll="180"/>
    <Point kind="face" at="0.75 0 0.5" roll="180"/>
    <Point kind="face" at="0.5 0.5 1" pitch="90"/>
    <Point kind="face" at="0.5 0.5 0" pitch="-90"/>
  </Part>
  <Part name="Cuboid" fits="face" method="Parts.Block" coarse="Parts.Block" size="0.6 0.9 0.6">
    <Point kind="face" at="0.5 1 0.5"/>
    <Point kind="face" at="0 0.6 0.5" roll="90"/>
    <Point kind="face" at="1 0.6 0.5" roll="-90"/>
    <Trait change="translate" axes="x y z" range="-0.4 0.4"/>
    <Trait change="rotate" axes="x y z" range="-90 90" step="15"/>
    <Trait change="scale" axes="x y z" range="0.5 2"/>
  </Part>
</PartKit>
