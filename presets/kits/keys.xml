<?xml version="1.0" encoding="UTF-8"?>
<!-- A shank that stands upright, a bow on its top, and a bit at its foot. -->
<PartKit version="1" name="keys" title="Keys" components="3 7" traits="3" test="keyhole">
  <Keyhole length="0.2" width="0.1"/>
  <Substance name="brass" colour="#cfa548" density="8500"/>
  <Substance name="bronze" colour="#a8703a" density="8800"/>
  <Substance name="iron" colour="#6b7079" density="7870"/>
  <Substance name="silver" colour="#cfd4da" density="10490"/>
  <Substance name="gold" colour="#f0c23c" density="19300"/>
  <Substance name="garnet" colour="#b8283f" density="4000"/>
  <Substance name="jade" colour="#2f9e77" density="3300"/>
  <Role on="shank" substances="brass bronze iron silver gold"/>
  <Role on="bow" substances="brass bronze iron silver gold"/>
  <Role on="bit" substances="brass bronze iron silver"/>
  <Role on="collar" substances="brass bronze iron silver gold"/>
  <Role on="ward collar crest" substances="brass bronze iron silver gold garnet jade"/>

  <Part name="Round shank" fits="shank" method="Parts.Rod" coarse="Parts.Post" size="0.024 0.3 0.024">
    <Point kind="bow" at="0.5 0.98 0.5"/>
    <Point kind="bit" at="0.5 0.15 0.5" roll="-90"/>
    <Point kind="collar" at="0.5 0.9 0.5"/>
    <Point kind="collar" at="0.5 0.76 0.5"/>
    <Point kind="collar" at="0.5 0.42 0.5"/>
  </Part>
  <Part name="Turned shank" fits="shank" method="Parts.Baluster" coarse="Parts.Post" size="0.03 0.34 0.03">
    <Point kind="bow" at="0.5 0.98 0.5"/>
    <Point kind="bit" at="0.5 0.15 0.5" roll="-90"/>
    <Point kind="collar" at="0.5 0.9 0.5"/>
    <Point kind="collar" at="0.5 0.76 0.5"/>
    <Point kind="collar" at="0.5 0.42 0.5"/>
  </Part>
  <Part name="Short shank" fits="shank" method="Parts.Rod" coarse="Parts.Post" size="0.028 0.23 0.028">
    <Point kind="bow" at="0.5 0.98 0.5"/>
    <Point kind="bit" at="0.5 0.15 0.5" roll="-90"/>
    <Point kind="collar" at="0.5 0.9 0.5"/>
    <Point kind="collar" at="0.5 0.76 0.5"/>
    <Point kind="collar" at="0.5 0.42 0.5"/>
  </Part>
  <Part name="Ring" fits="bow" method="Parts.Ring" coarse="Parts.Hoop" size="0.12 0.12 0.022">
    <Point kind="crest" at="0.5 0.97 0.5"/>
    <Trait change="scale" axes="all" range="0.8 1.4"/>
  </Part>
  <Part name="Trefoil" fits="bow" method="Parts.Trefoil" coarse="Parts.Hoop" size="0.15 0.15 0.018">
    <Point kind="crest" at="0.5 0.97 0.5"/>
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Lozenge" fits="bow" method="Parts.Hoop" coarse="Parts.Hoop" size="0.14 0.14 0.02">
    <Point kind="crest" at="0.5 0.97 0.5"/>
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Wheel" fits="bow" method="Parts.Wheel" coarse="Parts.Hoop" size="0.14 0.14 0.02">
    <Point kind="crest" at="0.5 0.97 0.5"/>
    <Trait change="scale" axes="all" range="0.8 1.35"/>
  </Part>
  <Part name="Comb" fits="bit" method="Parts.Comb" coarse="Parts.Block" size="0.07 0.065 0.014">
    <Point kind="ward" at="0.14 0.9 0.5"/>
    <Point kind="ward" at="0.86 0.9 0.5"/>
    <Trait change="scale" axes="x y" range="0.75 1.35"/>
  </Part>
  <Part name="Notched" fits="bit" method="Parts.Notched" coarse="Parts.Block" size="0.065 0.07 0.014">
    <Point kind="ward" at="0.14 0.9 0.5"/>
    <Point kind="ward" at="0.86 0.9 0.5"/>
    <Trait change="scale" axes="x y" range="0.75 1.35"/>
  </Part>
  <Part name="Stepped" fits="bit" method="Parts.Stepped" coarse="Parts.Block" size="0.072 0.07 0.014">
    <Point kind="ward" at="0.14 0.9 0.5"/>
    <Point kind="ward" at="0.86 0.9 0.5"/>
    <Trait change="scale" axes="x y" range="0.75 1.35"/>
  </Part>
  <Part name="Band" fits="collar" method="Parts.Rod" coarse="Parts.Post" size="0.044 0.012 0.044" root="0.5 0.5 0.5">
    <Trait change="scale" axes="y" range="0.8 2"/>
    <Trait change="scale" axes="all" range="0.85 1.3"/>
  </Part>
  <Part name="Bead" fits="collar" method="Parts.Ball" coarse="Parts.Post" size="0.046 0.036 0.046" root="0.5 0.5 0.5">
    <Trait change="scale" axes="y" range="0.7 1.4"/>
    <Trait change="scale" axes="all" range="0.85 1.25"/>
  </Part>
  <Part name="Tooth" fits="ward" method="Parts.Block" coarse="Parts.Block" size="0.014 0.026 0.018">
    <Trait change="scale" axes="y" range="0.7 1.6"/>
    <Trait change="rotate" axes="z" range="-90 90" step="90"/>
  </Part>
  <Part name="Jewel" fits="crest" method="Parts.Gem" coarse="Parts.Post" size="0.036 0.046 0.036" root="0.5 0.3 0.5">
    <Trait change="scale" axes="all" range="0.8 1.4"/>
  </Part>
  <Part name="Loop" fits="crest" method="Parts.Ring" coarse="Parts.Hoop" size="0.046 0.046 0.01">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
    <Trait change="rotate" axes="y" range="0 90" step="90"/>
  </Part>
</PartKit>
