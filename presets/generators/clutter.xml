<?xml version="1.0" encoding="UTF-8"?>
<!-- What stands about in streets and farmyards. On a kerb it faces the street, and keeps in front of its origin. -->
<Library version="1">
  <Material name="Basin" colour="#5f93ad" rough="0.15"/>
  <Material name="Apples" colour="#cf4433" rough="0.45"/>
  <Material name="Oranges" colour="#ee9430" rough="0.6"/>
  <Material name="Lettuces" colour="#8fbf4e"/>
  <Material name="Loaves" colour="#d3a05c"/>
  <Material name="Plums" colour="#74447f" rough="0.45"/>
  <Material name="Sacking" colour="#c7ae7e" pattern="plaster"/>
  <Material name="RedPaint" colour="#b8443a" rough="0.3"/>
  <Material name="BluePaint" colour="#46729f" rough="0.3"/>
  <Material name="WhitePaint" colour="#e9e8e2" rough="0.3"/>
  <Material name="Staves" colour="#a67a4d" pattern="bark"/>
  <Material name="Straw" colour="#dcc073" pattern="thatch" span="1.2"/>
  <Material name="SawnWood" colour="#d6b480"/>

  <Class name="Wares" description="What is for sale">
    <Method name="Tray" description="A shallow box that fills the frame, with one kind of produce">
      <Box size="(width, 0.09, depth)" omit="bottom" material="@Decking"/>
      <Frame move="(0, 0.08, 0)" size="(width - 0.06, 0.1, depth - 0.06)"
             material="pick(vary('wares') * 5, @Apples, @Oranges, @Lettuces, @Loaves, @Plums)">
        <Repeat axis="x" every="0.17">
          <Repeat axis="z" every="0.19">
            <Dome size="(width, 0.1 + 0.06 * vary('heap'), depth)" sides="4" rings="2" turn="90 * vary('turn')"
                  omit="bottom"/>
          </Repeat>
        </Repeat>
      </Frame>
    </Method>
    <Method name="Bolts" description="A pile of folded cloth">
      <For times="2 + floor(vary('pile') * 4)" index="bolt">
        <Box move="(0, bolt * 0.08, 0)" size="(width - 0.2, 0.08, depth - 0.18)" turn="24 * vary('turn') - 12"
             omit="bottom"
             material="pick(vary('dye') * 5, @RedCloth, @BlueCloth, @PaleCloth, @GreenCloth, @OchreCloth)"/>
      </For>
    </Method>
    <Method name="Crocks" description="Two glazed jugs">
      <For times="2" index="jug">
        <Lathe at="(0.25 + 0.5 * jug, 0, 0.3 + 0.4 * vary('out'))" size="(0.27, 0.22 + 0.26 * vary('height'), 0.27)"
               profile="[(0.55, 0, 0), (1, 0.5, 0), (0.45, 0.85, 0), (0.6, 1, 0)]" sides="7" omit="bottom"
               material="pick(vary('glaze') * 4, @Terracotta, @BluePaint, @WhitePaint, @Terracotta)"/>
      </For>
    </Method>
    <Method name="Crate">
      <Box inset="(0.03, 0, 0.03)" footing="0.25" omit="bottom" material="@Decking"/>
      <Scope name="Trimmings" material="@Staves">
        <Sides><Rim breadth="-0.08" out="0.015" move="(0, 0, -0.03)"/></Sides>
      </Scope>
    </Method>
    <Method name="Wheel" description="It turns about Y">
      <Lathe profile="[(0.84, 0, 0), (1, 0, 0), (1, 1, 0), (0.84, 1, 0), (0.84, 0, 0)]" sides="12" smooth="false"
             omit="top bottom" material="@Tar"/>
      <Scope name="Trimmings" material="@Staves">
        <For times="4" index="spoke">
          <Box at="(0.5, 0.2 + 0.02 * spoke, 0.5)" size="(width * 0.9, height * 0.5, 0.05)" turn="spoke * 45"
               omit="left right"/>
        </For>
      </Scope>
    </Method>
    <Method name="Sack">
      <Lathe profile="[(0.85, 0, 0), (1, 0.35, 0), (0.8, 0.72, 0), (0.25, 0.88, 0), (0.45, 1, 0)]" sides="6"
             footing="0.2"
             omit="bottom" material="@Sacking"/>
    </Method>
  </Class>

  <Class name="Sacks" tags="clutter" description="Sacks of grain, leaning together">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.1, 0.3)">
        <For times="3" index="sack">
          <Call method="Wares.Sack" move="((sack - 1) * 0.5, 0, 0.2 * vary('out'))" size="(0.56, 0.85, 0.48)"
                roll="(sack - 1) * 9"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Standard" tags="clutter" description="A banner on a tall pole">
    <Method name="BuildMesh">
      <Scope name="Goods" size="(0.1, 5.4, 0.1)" material="@Timber">
        <Box footing="0.4" omit="bottom"/>
        <Box move="(0, 5.1, 0.05)" size="(0.05, 0.05, 1)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
        <Frame move="(0, 3.1, 0.6)" size="(0.8, 2, 0)" turn="90">
          <Repeat axis="x" every="0.27" index="stripe">
            <Rectangle size="(width, stripe is 1 ? 1.75 : 2, 0)" anchor="(0.5, 1, 0.5)" both="true"
                       material="stripe is 1 ? @Wheat : pick(random('cloth') * 2, @RedCloth, @BlueCloth)"/>
          </Repeat>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Bunting" tags="clutter" description="A string of pennants across the street, between two poles">
    <Property name="StreetWidth" type="Number" default="5" min="2" max="60" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Goods" material="@Timber">
        <For times="2" index="pole">
          <Box move="(0, 0, pole * (StreetWidth + 0.2))" size="(0.08, 5, 0.08)" footing="1.2" omit="bottom"/>
        </For>
        <Scope name="Trimmings">
          <For times="round(StreetWidth / 0.5)" index="flag" count="flags">
            <Let name="start" value="flag / flags"/>
            <Let name="end" value="(flag + 1) / flags"/>
            <Frame from="(0, 4.9 - 2.4 * start * (1 - start), start * (StreetWidth + 0.2))"
                   to="(0, 4.9 - 2.4 * end * (1 - end), end * (StreetWidth + 0.2))">
              <Rectangle size="(width, 0.02, 0)" both="true" material="@Sacking"/>
              <GableRoof size="(0.01, 0.46, width * 0.72)" turn="90" pitch="180" omit="front back bottom"
                         material="pick((flag + floor(random('cloth') * 4)) % 4, @RedCloth, @PaleCloth, @BlueCloth,
                                        @Wheat)"/>
            </Frame>
          </For>
        </Scope>
      </Scope>
    </Method>
  </Class>

  <Class name="Canopy" tags="clutter" description="Strips of cloth that shade the street, between two poles">
    <Property name="StreetWidth" type="Number" default="5" min="2" max="60" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Goods" material="@Timber">
        <Let name="span" value="StreetWidth + 0.2"/>
        <For times="2" index="hand">
          <Box move="(0, 0, hand * span)" size="(0.09, 4.7, 0.09)" footing="1.2" omit="bottom"/>
          <Box move="(0, 4.6, hand * span)" size="(2.7, 0.07, 0.07)"/>
        </For>
        <Let name="sag" value="[]"/>
        <For times="7" index="point">
          <Append name="sag" value="(0, 4.6 - 2.2 * point / 6 * (1 - point / 6), point / 6 * span)"/>
        </For>
        <For times="3" index="strip">
          <Frame move="((strip - 1) * 0.86, 0, 0)"
                 material="strip is 1 ? @PaleCloth : pick(random('cloth') * 3, @RedCloth, @BlueCloth, @OchreCloth)">
            <Sweep path="sag" profile="[(-0.38, 0, 0), (0.38, 0, 0)]" caps="false"/>
            <Sweep path="sag" profile="[(0.38, -0.02, 0), (-0.38, -0.02, 0)]" caps="false"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Trestle" tags="clutter" description="A shop's table of produce, under a striped awning">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.4)" size="(1.9, 1, 0.8)" material="@Decking">
        <Box inset="(0.05, 0, 0.05)" footing="0.3" omit="bottom"/>
        <Scope name="Trimmings" at="(0.5, 1, 0.5)" size="(width, 0.2, depth)">
          <Repeat axis="x" every="0.63"><Call method="Wares.Tray" inset="(0.02, 0, 0)" pitch="10"/></Repeat>
        </Scope>
        <For times="2" index="post">
          <Box at="(post, 0, 0.1)" size="(0.07, 2.75, 0.07)" footing="0.3" omit="top bottom" material="@Timber"/>
        </For>
        <Frame move="(0, 2.56, 0.2)" size="(2.1, 0.03, 1.3)" pitch="18">
          <Repeat axis="x" every="0.3" index="stripe">
            <Let name="dyed" value="pick(random('cloth') * 4, @RedCloth, @BlueCloth, @GreenCloth, @OchreCloth)"/>
            <Box material="stripe % 2 is 1 ? @PaleCloth : dyed"/>
          </Repeat>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Pots" tags="clutter" description="Earthenware, some of it with flowers">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.14, 0.25)" material="@Terracotta">
        <For times="4" index="pot">
          <Frame move="((pot - 1.5) * 0.66, 0, 0.2 * vary('out'))" size="(0.5, 0.75, 0.5) * (0.6 + 0.6 * vary('size'))"
                 tint="(1, 1, 1) * (0.8 + 0.2 * vary('firing'))">
            <Lathe profile="[(0.55, 0, 0), (1, 0.6, 0), (0.6, 0.9, 0), (0.75, 1, 0)]" sides="7" footing="0.2"
                   omit="bottom"/>
            <Frame when="vary('planted') above 0.45" at="(0.5, 0.9, 0.5)" size="(0.75, 0.65, 0.75)">
              <Leaves cards="3" material="@BushLeaves1"/>
              <Leaves move="(0, 0.12, 0)" cards="3"
                      material="pick(vary('flower') * 3, @RedPetals, @YellowPetals, @PinkPetals)"/>
            </Frame>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Rugs" tags="clutter" description="Two carpets, hung out on a rack">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.2)" size="(2.3, 2.6, 0.1)" material="@Timber">
        <For times="2" index="pole">
          <Box at="(pole, 0, 0.5)" size="(0.07, height, 0.07)" footing="0.4" omit="bottom"/>
        </For>
        <Box at="(0.5, 0.96, 0.5)" size="(width, 0.05, 0.05)" omit="left right"/>
        <Repeat axis="x" every="1.1" inset="(0.06, 0, 0)">
          <Frame at="(0.5, 0.96, 0.5)" anchor="(0.5, 1, 0.5)" size="(width - 0.1, 1.5 + 0.5 * vary('drop'), 0.06)">
            <Box material="pick(vary('border') * 3, @RedCloth, @BlueCloth, @RedCloth)"/>
            <Scope name="Trimmings">
              <Box inset="(0.1, 0.12, -0.01)" omit="top bottom left right" material="@OchreCloth"/>
              <Box inset="(0.17, 0.19, -0.02)" omit="top bottom left right"
                   material="pick(vary('field') * 3, @GreenCloth, @RedCloth, @BlueCloth)"/>
              <Box at="(0.5, 0.5, 0.5)" anchor="(0.5, 0.5, 0.5)" size="(0.32, 0.32, 0.12)" roll="45"
                   omit="top bottom left right" material="@PaleCloth"/>
            </Scope>
          </Frame>
        </Repeat>
      </Scope>
    </Method>
  </Class>

  <Class name="Washing" tags="clutter" description="A line of linen between two poles">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.2)" size="(2.6, 2.2, 0.1)" material="@Timber">
        <For times="2" index="pole">
          <Box at="(pole, 0, 0.5)" size="(0.06, height, 0.06)" footing="0.4" omit="bottom"/>
        </For>
        <Box at="(0.5, 0.95, 0.5)" size="(width, 0.015, 0.015)" omit="left right" material="@Sacking"/>
        <Repeat axis="x" every="0.62" inset="(0.1, 0, 0)">
          <Rectangle at="(0.5, 0.95, 0.5)" anchor="(0.5, 1, 0.5)" size="(width - 0.1, 0.55 + 0.5 * vary('drop'), 0)"
                     pitch="16 * vary('wind') - 4" both="true"
                     material="pick(vary('cloth') * 4, @PaleCloth, @PaleCloth, @BlueCloth, @RedCloth)"/>
        </Repeat>
      </Scope>
    </Method>
  </Class>

  <Class name="Barrels" tags="clutter" description="Two or three casks">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.3)" material="@Timber">
        <For times="2 + round(random('count'))" index="barrel">
          <Frame move="((barrel - 1) * 0.74, 0, 0.12 * vary('out'))" size="(0.68, 1.1, 0.68)">
            <Lathe sides="9" footing="0.2" profile="[(0.78, 0, 0), (1, 0.45, 0), (1, 0.7, 0), (0.8, 1, 0)]"
                   omit="bottom" material="@Staves"/>
            <Scope name="Trimmings" material="@Iron">
              <For times="2" index="hoop">
                <Cylinder move="(0, 0.38 + 0.3 * hoop, 0)" size="(0.7, 0.05, 0.7)" sides="9" omit="top bottom"/>
              </For>
            </Scope>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Crates" tags="clutter" description="A stack of boxes">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.12, 0.35)">
        <Call method="Wares.Crate" move="(-0.5, 0, 0)" size="(0.9, 0.8, 0.8)"/>
        <Call method="Wares.Crate" move="(0.5, 0, 0.05)" size="(0.75, 0.6, 0.7)" turn="40 * random('turn') - 20"/>
        <Call method="Wares.Crate" when="random('top') below 0.6" move="(-0.45, 0.8, 0)" size="(0.65, 0.5, 0.6)"
              turn="-20"/>
      </Scope>
    </Method>
  </Class>

  <Class name="Woodpile" tags="clutter" description="Split logs, stacked">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.2)" size="(1.9, 1.2, 0.7)" material="@Bark">
        <Box footing="0.3" omit="bottom"/>
        <Scope name="Trimmings" side="front" material="@SawnWood">
          <Repeat axis="y" every="0.24">
            <Repeat axis="x" every="0.24">
              <Cylinder at="(0.5, 0.5, 0.5)" size="(0.21, 0.02 + 0.07 * vary('out'), 0.21)" pitch="90" sides="5"
                        omit="bottom" tint="(1, 1, 1) * (0.75 + 0.25 * vary('age'))"/>
            </Repeat>
          </Repeat>
        </Scope>
      </Scope>
    </Method>
  </Class>

  <Class name="Cart" tags="clutter" description="A handcart, tipped on its shafts, with hay, sacks or produce">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.15, 0.5)" material="@Timber">
        <Frame move="(0, 0.5, 0)" size="(1.7, 0.4, 0.85)" roll="12">
          <Box material="pick(random('paint') * 3, @Decking, @Decking, @HullPaint)"/>
          <For times="2" index="shaft">
            <Box at="(0, 0, 0.1 + 0.8 * shaft)" anchor="(1, 0, 0.5)" size="(1.2, 0.07, 0.07)"/>
          </For>
          <Scope name="Trimmings" at="(0.5, 0.85, 0.5)" size="(width - 0.1, 0.7, depth - 0.06)">
            <Choose label="load">
              <Option><Dome size="size * (1, 1.1, 1)" sides="7" rings="3" omit="bottom" material="@Straw"/></Option>
              <Option>
                <Repeat axis="x" every="0.55"><Call method="Wares.Sack" roll="24 * vary('lean') - 12"/></Repeat>
              </Option>
              <Option><Repeat axis="x" every="0.8"><Call method="Wares.Tray"/></Repeat></Option>
            </Choose>
          </Scope>
        </Frame>
        <For times="2" index="wheel">
          <Call method="Wares.Wheel" move="(0.15, 0.5, wheel * 0.96 - 0.52)" size="(1.05, 0.08, 1.05)" pitch="90"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Tables" tags="clutter" description="A table with stools and jugs, perhaps under a parasol">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.15, 0.55)" material="@Decking">
        <Cylinder move="(0, 0.72, 0)" size="(0.95, 0.06, 0.95)" sides="9"/>
        <Box size="(0.12, 0.72, 0.12)" footing="0.3" omit="top bottom" material="@Timber"/>
        <For times="2" index="stool">
          <Cylinder move="(stool * 1.7 - 0.85, 0, 0.3 * vary('out') - 0.15)" size="(0.4, 0.46, 0.4)" sides="6"
                    taper="0.85" footing="0.3" omit="bottom" material="@Staves"/>
        </For>
        <Scope name="Trimmings" move="(0, 0.78, 0)" size="(0.9, 0.3, 0.5)"><Call method="Wares.Crocks"/></Scope>
        <Frame when="random('parasol') below 0.7" move="(0, 0.78, 0)" pitch="9">
          <Box size="(0.05, 1.9, 0.05)" omit="top bottom" material="@Timber"/>
          <Cone move="(0, 1.5, 0)" size="(2, 0.5, 2)" sides="8" smooth="false"
                material="pick(random('cloth') * 4, @RedCloth, @PaleCloth, @GreenCloth, @OchreCloth)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Bench" tags="clutter" description="A seat with a back">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.1)" size="(1.8, 0.72, 0.5)" material="@Timber">
        <Box at="(0.5, 1, 0.5)" size="(width, 0.07, depth)"/>
        <Box at="(0.5, 1, 0)" size="(width, 0.5, 0.06)"/>
        <For times="2" index="leg">
          <Box at="(0.1 + 0.8 * leg, 0, 0.5)" size="(0.08, height, 0.44)" footing="0.2" omit="top bottom"
               material="@Iron"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Planter" tags="clutter" description="A stone trough with a shrub">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0, 0.1)" size="(1.3, 0.8, 0.7)" material="@Masonry">
        <Box footing="0.2" omit="bottom"/>
        <Leaves at="(0.5, 0.85, 0.5)" size="(1.5, 0.9, 0.9)" cards="9" material="@BushLeaves1"/>
        <Leaves at="(0.5, 1.1, 0.5)" size="(1.4, 0.75, 0.9)" cards="4" material="@PinkPetals"/>
      </Scope>
    </Method>
  </Class>

  <Class name="Haystack" tags="clutter" description="A rick round a pole">
    <Method name="BuildMesh">
      <Lathe size="(3.6, 3.8, 3.6)" sides="8" footing="0.4"
             profile="[(0.85, 0, 0), (1, 0.45, 0), (0.55, 0.8, 0), (0, 1, 0)]"
             omit="bottom" material="@Wheat"/>
      <Scope name="Goods" size="(0.12, 4.5, 0.12)" material="@Timber"><Box omit="bottom"/></Scope>
    </Method>
  </Class>

  <Class name="Campfire" tags="clutter" description="Embers in a ring of stones">
    <Method name="BuildMesh">
      <Scope name="Goods">
        <Cylinder size="(1.8, 0.42, 1.8)" sides="7" smooth="false" footing="0.3" omit="bottom" material="@Masonry"/>
        <Cone move="(0, 0.4, 0)" size="(0.9, 0.8, 0.9)" sides="5" smooth="false" omit="bottom" material="@Lamplight"/>
      </Scope>
      <Light move="(0, 1.2, 0)" colour="colour(@Lamplight)" range="12" candela="70"/>
    </Method>
  </Class>

  <Class name="Headframe" tags="clutter" description="A winding frame over a shaft, with a heap of ore">
    <Method name="BuildMesh">
      <Frame size="(3, 6.5, 3)" material="@Timber">
        <Box size="(3.4, 0.7, 3.4)" footing="0.4" omit="bottom" material="@Masonry"/>
        <Box size="(2.4, 0.72, 2.4)" omit="bottom" material="@Iron"/>
        <For times="4" index="leg">
          <Box at="(leg % 2, 0, floor(leg / 2))" size="(0.28, height, 0.28)" omit="top bottom"/>
        </For>
        <GableRoof at="(0.5, 1, 0.5)" size="(4, 1.3, 4)" material="@Slate"/>
        <Scope name="Goods" move="(0, 4.9, -0.1)" size="(2.2, 0.2, 2.2)" pitch="90">
          <Cylinder sides="9" material="@Tar"/>
        </Scope>
        <Cone move="(3.9, 0, 0)" size="(3.6, 1.7, 3.8)" sides="7" smooth="false" footing="0.3" omit="bottom"
              material="@Iron"/>
      </Frame>
    </Method>
  </Class>

  <Class name="Fountain" tags="clutter" description="A round basin with a bowl on a stem">
    <Method name="BuildMesh">
      <Frame size="(6, 0.8, 6)" material="@Masonry">
        <Lathe profile="[(1, 0, 0), (1, 1, 0), (0.88, 1, 0), (0.88, 0.6, 0)]" sides="12" footing="0.4"
               omit="top bottom"/>
        <Cylinder size="(5.4, 0.6, 5.4)" sides="12" omit="bottom" material="@Basin"/>
        <Scope name="Goods" size="(2.2, 2.4, 2.2)">
          <Lathe profile="[(0.25, 0, 0), (0.15, 0.75, 0), (1, 1, 0)]" sides="8" omit="bottom"/>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="StreetTree" description="A small tree for a pavement">
    <Method name="BuildMesh">
      <Call method="Yards.RootedTree" move="(0, 0, 0.45)" size="(3.4, 6.4, 3.4) * (0.85 + 0.3 * random('size'))"/>
    </Method>
  </Class>

  <Class name="StreetPalm" description="A date palm for a street">
    <Method name="BuildMesh">
      <Call method="Parcel.Palms" move="(0, 0, 0.3)" size="(1, 7.5 + 3 * random('size'), 1)"/>
    </Method>
  </Class>

  <Lod level="1" tag="clutter">
    <Delete><Pointcut expression="->.Trimmings"/></Delete>
  </Lod>
  <Lod level="physics" tag="clutter">
    <Delete><Pointcut expression="->.Trimmings"/></Delete>
  </Lod>
  <Lod level="2" tag="clutter">
    <Delete><Pointcut expression="->.Goods"/></Delete>
  </Lod>
</Library>
