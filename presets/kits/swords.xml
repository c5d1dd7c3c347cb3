<?xml version="1.0" encoding="UTF-8"?>
<!-- A grip that stands upright, with the blade above it. -->
<PartKit version="1" name="swords" title="Swords" components="3 6" traits="3" test="sword">
  <Keyhole length="0.6" width="0.2"/>
  <Substance name="leather" colour="#6e4127" density="900"/>
  <Substance name="morocco" colour="#8f2c2c" density="900"/>
  <Substance name="ebony" colour="#33302f" density="1150"/>
  <Substance name="steel" colour="#c3cad2" density="7850"/>
  <Substance name="iron" colour="#737c88" density="7850"/>
  <Substance name="bronze" colour="#c48a48" density="8800"/>
  <Substance name="gold" colour="#f0c23c" density="19300"/>
  <Substance name="garnet" colour="#b8283f" density="4000"/>
  <Substance name="sapphire" colour="#3566c8" density="4000"/>
  <Role on="grip" substances="leather morocco ebony steel"/>
  <Role on="blade" substances="steel steel iron bronze"/>
  <Role on="guard" substances="steel iron bronze gold"/>
  <Role on="pommel" substances="steel iron bronze gold"/>
  <Role on="tip boss band" substances="bronze gold garnet sapphire"/>

  <Part name="Short grip" fits="grip" method="Parts.Wrapped" coarse="Parts.Post" size="0.04 0.15 0.034">
    <Point kind="blade" at="0.5 0.99 0.5"/>
    <Point kind="guard" at="0.5 0.99 0.5"/>
    <Point kind="pommel" at="0.5 0.03 0.5" roll="180"/>
    <Point kind="band" at="0.5 0.5 0.5"/>
  </Part>
  <Part name="Long grip" fits="grip" method="Parts.Wrapped" coarse="Parts.Post" size="0.04 0.25 0.034">
    <Point kind="blade" at="0.5 0.99 0.5"/>
    <Point kind="guard" at="0.5 0.99 0.5"/>
    <Point kind="pommel" at="0.5 0.03 0.5" roll="180"/>
    <Point kind="band" at="0.5 0.5 0.5"/>
  </Part>
  <Part name="Turned grip" fits="grip" method="Parts.Baluster" coarse="Parts.Post" size="0.044 0.19 0.04">
    <Point kind="blade" at="0.5 0.99 0.5"/>
    <Point kind="guard" at="0.5 0.99 0.5"/>
    <Point kind="pommel" at="0.5 0.03 0.5" roll="180"/>
    <Point kind="band" at="0.5 0.5 0.5"/>
  </Part>
  <Part name="Straight blade" fits="blade" method="Parts.Blade" coarse="Parts.Blade" size="0.075 0.8 0.018">
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.75 1.3"/>
  </Part>
  <Part name="Leaf blade" fits="blade" method="Parts.LeafBlade" coarse="Parts.Blade" size="0.1 0.66 0.018">
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.75 1.3"/>
  </Part>
  <Part name="Tapered blade" fits="blade" method="Parts.TaperedBlade" coarse="Parts.TaperedBlade"
        size="0.09 0.82 0.02">
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.75 1.3"/>
  </Part>
  <Part name="Square blade" fits="blade" method="Parts.SquareBlade" coarse="Parts.Post" size="0.085 0.7 0.018">
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.75 1.3"/>
  </Part>
  <Part name="Cross" fits="guard" method="Parts.Crossbar" coarse="Parts.Block"
        size="0.24 0.034 0.04" root="0.5 0.5 0.5">
    <Point kind="tip" at="0.99 0.5 0.5" roll="-90" around="2"/>
    <Point kind="boss" at="0.5 0.5 0.9" pitch="90" around="2"/>
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.8 1.6"/>
  </Part>
  <Part name="Horns" fits="guard" method="Parts.Horns" coarse="Parts.Block" size="0.24 0.036 0.04" root="0.5 0.5 0.5">
    <Point kind="boss" at="0.5 0.5 0.9" pitch="90" around="2"/>
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.8 1.6"/>
  </Part>
  <Part name="Disc" fits="guard" method="Parts.Rod" coarse="Parts.Post" size="0.15 0.02 0.1" root="0.5 0.5 0.5">
    <Point kind="tip" at="0.99 0.5 0.5" roll="-90" around="2"/>
    <Trait change="scale" axes="x" range="0.7 1.5"/>
    <Trait change="scale" axes="y" range="0.8 1.6"/>
  </Part>
  <Part name="Ball" fits="pommel" method="Parts.Ball" coarse="Parts.Post" size="0.065 0.06 0.065" root="0.5 0.1 0.5">
    <Trait change="scale" axes="all" range="0.8 1.45"/>
  </Part>
  <Part name="Faceted" fits="pommel" method="Parts.Gem" coarse="Parts.Post" size="0.075 0.09 0.06" root="0.5 0.25 0.5">
    <Trait change="scale" axes="all" range="0.8 1.4"/>
  </Part>
  <Part name="Ring" fits="pommel" method="Parts.Ring" coarse="Parts.Hoop" size="0.085 0.085 0.02">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Knob" fits="tip" method="Parts.Ball" coarse="Parts.Post" size="0.046 0.046 0.046" root="0.5 0.3 0.5">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Spike" fits="tip" method="Parts.Spire" coarse="Parts.Spire" size="0.036 0.07 0.036">
    <Trait change="scale" axes="y" range="0.7 1.6"/>
    <Trait change="rotate" axes="z" range="0 60"/>
  </Part>
  <Part name="Stone" fits="boss" method="Parts.Gem" coarse="Parts.Post" size="0.05 0.03 0.05" root="0.5 0.5 0.5">
    <Trait change="scale" axes="all" range="0.8 1.3"/>
  </Part>
  <Part name="Band" fits="band" method="Parts.Rod" coarse="Parts.Post" size="0.052 0.016 0.046" root="0.5 0.5 0.5">
    <Trait change="scale" axes="y" range="0.7 2"/>
  </Part>
</PartKit>
