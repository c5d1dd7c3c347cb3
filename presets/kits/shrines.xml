<?xml version="1.0" encoding="UTF-8"?>
<!-- Steps, a body and a roof; then whatever stands around them, hangs from them, or crowns them. -->
<PartKit version="1" name="shrines" title="Shrines" components="3 6" traits="3" test="keyhole">
  <Keyhole length="4.6" width="3.4"/>
  <Substance name="marble" colour="#e9e4d8" pattern="plaster" density="2700"/>
  <Substance name="sandstone" colour="#d6b484" pattern="masonry" density="2300"/>
  <Substance name="granite" colour="#9a9a9c" pattern="masonry" density="2750"/>
  <Substance name="lacquer" colour="#b5392f" density="650"/>
  <Substance name="oak" colour="#80593a" pattern="planks" density="750"/>
  <Substance name="slate" colour="#56616e" pattern="tile" density="2800"/>
  <Substance name="tile" colour="#c0623c" pattern="tile" density="1900"/>
  <Substance name="copper" colour="#56a892" pattern="plate" density="8900"/>
  <Substance name="gold" colour="#e3b743" density="19300"/>
  <Role on="steps" substances="marble sandstone granite"/>
  <Role on="floor" substances="marble sandstone granite lacquer lacquer oak"/>
  <Role on="top" substances="slate tile copper gold"/>
  <Role on="peak" substances="gold copper marble"/>
  <Role on="corner front eave" substances="marble sandstone granite gold copper"/>

  <Part name="Square steps" fits="steps" method="ShrineParts.Steps" coarse="Parts.Block" size="3.2 0.6 3.2">
    <Point kind="floor" at="0.5 0.98 0.5"/>
    <Point kind="corner" at="0.93 0.3 0.93" around="4"/>
    <Point kind="front" at="0.5 0.3 0.96"/>
  </Part>
  <Part name="Round steps" fits="steps" method="ShrineParts.RoundSteps" coarse="ShrineParts.Drum" size="3.6 0.66 3.6">
    <Point kind="floor" at="0.5 0.98 0.5"/>
    <Point kind="corner" at="0.83 0.3 0.83" around="4"/>
    <Point kind="front" at="0.5 0.3 0.96"/>
  </Part>
  <Part name="Pavilion" fits="floor" method="ShrineParts.Pavilion" coarse="ShrineParts.Posts" size="1.8 2.1 1.8">
    <Point kind="top" at="0.5 0.99 0.5"/>
    <Trait change="scale" axes="y" range="0.8 1.4"/>
    <Trait change="scale" axes="all" range="0.85 1.08"/>
  </Part>
  <Part name="Rotunda" fits="floor" method="ShrineParts.Rotunda" coarse="ShrineParts.Posts" size="1.9 2.2 1.9">
    <Point kind="top" at="0.5 0.99 0.5"/>
    <Trait change="scale" axes="y" range="0.8 1.4"/>
    <Trait change="scale" axes="all" range="0.85 1.08"/>
  </Part>
  <Part name="Cella" fits="floor" method="ShrineParts.Cella" coarse="Parts.Block" size="1.7 2 1.7">
    <Point kind="top" at="0.5 0.99 0.5"/>
    <Trait change="scale" axes="y" range="0.8 1.4"/>
    <Trait change="scale" axes="all" range="0.85 1.08"/>
  </Part>
  <Part name="Wayside pillar" fits="floor" method="ShrineParts.Pillar" coarse="ShrineParts.Shaft" size="1.2 2.6 1.2">
    <Point kind="top" at="0.5 0.99 0.5"/>
    <Trait change="scale" axes="y" range="0.8 1.4"/>
    <Trait change="scale" axes="all" range="0.85 1.08"/>
  </Part>
  <Part name="Hip roof" fits="top" method="ShrineParts.Hip" coarse="ShrineParts.Pyramid"
        size="1.45 0.95 1.45" follows="x z">
    <Point kind="peak" at="0.5 0.93 0.5"/>
    <Point kind="eave" at="0.97 0.02 0.97" roll="180" around="4"/>
    <Trait change="scale" axes="y" range="0.7 1.5"/>
    <Trait change="scale" axes="all" range="0.92 1.2"/>
  </Part>
  <Part name="Pagoda roof" fits="top" method="ShrineParts.Pagoda" coarse="ShrineParts.Pyramid"
        size="1.55 1.7 1.55" follows="x z">
    <Point kind="peak" at="0.5 0.93 0.5"/>
    <Point kind="eave" at="0.97 0.02 0.97" roll="180" around="4"/>
    <Trait change="scale" axes="y" range="0.7 1.5"/>
    <Trait change="scale" axes="all" range="0.92 1.2"/>
  </Part>
  <Part name="Dome" fits="top" method="ShrineParts.Cupola" coarse="ShrineParts.Mound" size="1.1 1.1 1.1" follows="x z">
    <Point kind="peak" at="0.5 0.93 0.5"/>
    <Trait change="scale" axes="y" range="0.7 1.5"/>
    <Trait change="scale" axes="all" range="0.92 1.2"/>
  </Part>
  <Part name="Gable roof" fits="top" method="ShrineParts.Gable" coarse="ShrineParts.Gable"
        size="1.35 0.9 1.35" follows="x z">
    <Point kind="peak" at="0.5 0.93 0.5"/>
    <Point kind="eave" at="0.97 0.02 0.97" roll="180" around="4"/>
    <Trait change="scale" axes="y" range="0.7 1.5"/>
    <Trait change="scale" axes="all" range="0.92 1.2"/>
    <Trait change="rotate" axes="y" range="0 90" step="90"/>
  </Part>
  <Part name="Needle" fits="peak" method="ShrineParts.Needle" coarse="Parts.Spire" size="0.28 0.9 0.28">
    <Trait change="scale" axes="all" range="0.75 1.4"/>
  </Part>
  <Part name="Sun" fits="peak" method="ShrineParts.Sun" coarse="Parts.Post" size="0.55 0.85 0.1">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Lantern" fits="corner" method="ShrineParts.Lantern" coarse="Parts.Post" size="0.4 1.1 0.4">
    <Trait change="scale" axes="y" range="0.8 1.4"/>
  </Part>
  <Part name="Obelisk" fits="corner" method="ShrineParts.Obelisk" coarse="Parts.Spire" size="0.3 1.5 0.3">
    <Trait change="scale" axes="y" range="0.7 1.5"/>
  </Part>
  <Part name="Urn" fits="corner" method="ShrineParts.Urn" coarse="Parts.Post" size="0.42 0.7 0.42">
    <Trait change="scale" axes="all" range="0.85 1.25"/>
  </Part>
  <Part name="Brazier" fits="front" method="ShrineParts.Brazier" coarse="Parts.Post" size="0.42 0.7 0.42">
    <Trait change="scale" axes="all" range="0.85 1.2"/>
  </Part>
  <Part name="Bell" fits="eave" method="ShrineParts.Bell" coarse="Parts.Post" size="0.2 0.42 0.2">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
</PartKit>
