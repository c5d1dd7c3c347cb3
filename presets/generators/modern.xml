<?xml version="1.0" encoding="UTF-8"?>
<!-- Blueprints and blocks for a modern town. -->
<Library version="1">
  <Material name="Steel" colour="#8d949b" metal="0.6" rough="0.45"/>
  <Material name="Concrete" colour="#bdbab2" pattern="plaster"/>
  <Material name="Verdigris" colour="#74a597" pattern="plate" metal="0.3" rough="0.6"/>
  <Material name="Asphalt" colour="#6c6d70" pattern="plaster"/>

  <Class name="RowHouse" tags="building" budget="14000 3400 480 120"
         description="A narrow house in a row">
    <Property name="Width" type="Number" default="6.5" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="11" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Balcony" when="Storeys above 1 and width above 4 and random('balcony') above 0.6"
                 move="(0, 3.25, 0)" size="(2.6, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Apartments" tags="building" budget="36000 8600 1700 100"
         description="A block of flats with balconies">
    <Property name="Width" type="Number" default="22" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="6" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Property name="BayWidth" type="Number" default="2.6" min="1.5" max="8" unit="m"/>
    <Property name="Floors" type="Records" of="Floor" default="[Floor(rise: 3.4), Floor(rise: 2.9)]"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="eaves" value="0"/>
        <Call method="Construction.Measure">
          <ParameterMapping name="_total"><Var name="eaves"/></ParameterMapping>
        </Call>
        <Polygon outline="Footprint" size="(Width, eaves, Depth)">
          <Call method="Construction.Range">
            <ParameterMapping name="_look" value="Look(door: (1.9, 2.4, 0), blind: 0)"/>
          </Call>
          <Scope name="Rooftop" at="(0.5, 1, 0.5)"/>
          <Call method="Fixtures.Parade" when="Storeys above 3 and random('shops') below 0.6"/>
        </Polygon>
        <Frame move="DoorAt" size="(Frontage, 1, 0)" when="Frontage above 4 and Storeys * Frontage below 2000">
          <Let name="level" value="0"/>
          <For times="Storeys - 1" index="storey">
            <Set name="level" value="level + Floors[storey].rise"/>
            <Repeat axis="x" every="width / (2 * floor(width / BayWidth / 2) + 1)" index="bay" count="bays">
              <Scope name="Balcony" when="(bay + (bays - 1) / 2) % 2 is 0" move="(0, level, 0)"
                     size="(width, 1.05, 0)"/>
            </Repeat>
          </For>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="GlassTower" tags="building" budget="56000 15000 4000 180"
         description="An office tower: a plain slab, or one that steps back as it rises">
    <Property name="Width" type="Number" default="28" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="28" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="24" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Polygon outline="Footprint" size="(Width, Storeys * StoreyHeight, Depth)">
          <Call method="Fixtures.Parade"/>
          <!-- A footprint that is too thin to step back rises straight. -->
          <Let name="setback" value="min(Width, Depth) * (0.06 + 0.04 * random('setback'))"/>
          <Let name="canStepBack" value="false"/>
          <Offset by="-3 * setback"><Set name="canStepBack" value="Storeys above 7"/></Offset>
          <Let name="massing" value="canStepBack ? floor(random('massing') * 4) : TowerMassing.slab"/>
          <!-- Its lower part fills the footprint. Its upper part stands back, in one stage or two. -->
          <Let name="lower" value="pick(massing, Storeys, 3, round(Storeys * 0.5), round(Storeys * 0.8))"/>
          <Let name="stages" value="pick(massing, 0, 1, 2, 1)"/>
          <Scope name="Volume" material="WallFinish">
            <For times="stages + 1" index="stage">
              <Let name="from" value="stage is 0 ? 0 : round(mix(lower, Storeys, (stage - 1) / stages))"/>
              <Let name="to" value="stage is 0 ? lower : round(mix(lower, Storeys, stage / stages))"/>
              <Offset by="-stage * setback * (stages is 1 ? 1.5 : 1.2)" move="(0, from * StoreyHeight, 0)"
                      size="(width, (to - from) * StoreyHeight, depth)">
                <Call method="Construction.Walls">
                  <ParameterMapping name="_storeys" value="to - from"/>
                  <ParameterMapping name="_look" value="Look(door: (3, 2.7, 0), blind: 0)"/>
                  <ParameterMapping name="Footing" value="stage is 0 ? Footing : 0"/>
                </Call>
                <Frame at="(0.5, 1, 0.5)" size="(width, 1, depth)">
                  <Scope name="Covering"/>
                  <Scope name="Crown" when="stage is stages"/>
                </Frame>
              </Offset>
            </For>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>
  <Choice name="TowerMassing" options="slab podium stepped capped"/>

  <Class name="Crowns" description="What tops a tower">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="GlassFinish" type="Material" default="@Glass"/>
    <Property name="Storeys" type="Number" default="24"/>

    <Method name="Mast" description="A plant room, with a mast if the tower is tall">
      <Offset by="-min(width, depth) * 0.24" size="(width, 4, depth)" material="WallFinish">
        <Fill kind="wall top"/>
        <Cone when="Storeys above 20 and inside()" move="(0, 4, 0)" size="(1.3, Storeys * 0.6, 1.3)" sides="4"
              omit="bottom" material="@Steel"/>
      </Offset>
    </Method>

    <Method name="Pyramid" description="A copper roof">
      <Offset by="-1">
        <Roof form="hip" slope="25 + 30 * random('crown')" rise="14" overhang="0" material="@Verdigris">
          <Fill kind="slope top eave"/>
        </Roof>
      </Offset>
    </Method>

    <Method name="Wedge" description="A glass slope">
      <Offset by="-0.6">
        <Roof form="shed" slope="28" rise="9" overhang="0" material="GlassFinish">
          <Fill kind="slope top eave"/>
          <Fill kind="gable party" material="WallFinish"/>
        </Roof>
      </Offset>
    </Method>
  </Class>

  <Class name="Shed" tags="building" budget="4000 1000 300 110"
         description="A workshop or a store under one low slope">
    <Property name="Width" type="Number" default="16" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="24" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Polygon outline="Footprint" size="(Width, 2.2 + Storeys * StoreyHeight, Depth)">
          <Scope name="Volume" material="WallFinish">
            <Call method="Construction.Walls">
              <ParameterMapping name="_look" value="Look(door: (3.6, 3.6, 0), blind: 0.35, scale: 1.3)"/>
            </Call>
            <Call method="Roofing.Shed" at="(0.5, 1, 0.5)" turn="90">
              <ParameterMapping name="RoofPitch" value="14"/>
            </Call>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Glazing" description="Modern windows and doors">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>

    <Method name="Picture">
      <Band move="(0, -0.06, 0)" size="(width + 0.16, 0.06, 0)" out="0.08" material="@Concrete"/>
      <Rim breadth="0.07" out="0.025" omit="bottom" material="TrimFinish"/>
      <Opening reveal="0.16">
        <Scope name="Pane">
          <Fill/>
          <Scope name="Ornament"><Rim breadth="-0.04" out="0.05" material="TrimFinish"/></Scope>
          <Band move="(width * 0.14, 0.04, 0)" size="(0.06, height - 0.08, 0)" out="0.04" omit="top bottom"
                material="TrimFinish"/>
          <Rectangle when="vary('blinds') above 0.55" at="(0.5, 1, 0)" move="(0, 0, 0.012)" anchor="(0.5, 1, 0)"
                     size="(width, height * 0.5 * vary('drawn'), 0)" material="@PaleCloth"/>
        </Scope>
      </Opening>
    </Method>

    <Method name="Curtain" description="Glass from column to column">
      <Opening reveal="0.08">
        <Scope name="Pane">
          <Repeat axis="x" every="1.5" index="light">
            <Rectangle tint="(1, 1, 1) * (0.82 + 0.18 * vary('glass'))"/>
            <Rectangle when="light above 0" at="(0, 0, 0)" move="(0, 0, 0.05)" size="(0.07, height, 0)"
                       material="TrimFinish"/>
          </Repeat>
        </Scope>
      </Opening>
    </Method>

    <Method name="Entrance">
      <Band move="(0, height + 0.12, 0)" size="(width + 0.9, 0.12, 0)" out="0.9" material="@Concrete"/>
      <Opening reveal="0.3">
        <Scope name="Pane">
          <Fill/>
          <Rectangle move="(0, 0.5, 0.02)" size="(width - 0.45, height - 0.75, 0)" material="@Glass"/>
          <Box move="(width * 0.36, 0.8, 0)" size="(0.04, 0.7, 0.08)" anchor="(0.5, 0, 0)" omit="back"
               material="@Steel"/>
        </Scope>
      </Opening>
    </Method>

    <Method name="Shutter" description="A rolling door">
      <Rim breadth="0.14" out="0.05" omit="bottom" material="TrimFinish"/>
      <Opening reveal="0.2">
        <Scope name="Pane">
          <Repeat axis="y" every="0.3" index="slat"><Rectangle tint="(1, 1, 1) * (1 - 0.1 * (slat % 2))"/></Repeat>
        </Scope>
      </Opening>
    </Method>
  </Class>

  <Class name="Fixtures" description="What a modern building has on its walls and its roof">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="Bays" type="Number" default="0"/>

    <Method name="SlabEdge">
      <Scope name="Beam" size="(width, 0.24, 0)" anchor="(0.5, 1, 0)" material="TrimFinish"><Band out="0.05"/></Scope>
    </Method>

    <Method name="Ribs" description="Steel columns between the bays">
      <Call method="SlabEdge"/>
      <Repeat axis="x" every="width / max(Bays, 1)" index="bay" material="TrimFinish">
        <Slot when="bay above 0" at="(0, 0, 0)" size="(0.16, height - 0.24, 0)">
          <Band out="0.12" omit="top bottom"/>
        </Slot>
      </Repeat>
    </Method>

    <Method name="Balustrade">
      <Scope name="Detail" size="(width, height, 1.05)" anchor="(0.5, 0, 0)">
        <Box size="(width, 0.16, depth)" omit="back" material="@Concrete"/>
        <Sides index="side" move="(0, 0.16, 0)" size="size - (0.1, 0.16, 0.1)">
          <Rectangle when="side is not 2" both="true" material="TrimFinish"/>
        </Sides>
      </Scope>
    </Method>

    <Method name="Fascia" description="A shop's name board and canopy">
      <Box move="(0, height - 0.2, 0)" size="(width, 0.5, 0.22)" anchor="(0.5, 0, 0)" omit="back"
           material="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @Iron)"/>
    </Method>

    <Method name="Parade" description="The places of shops along the street, apart from in the middle, at the door">
      <Faces kind="street">
        <Repeat axis="x" every="width / (2 * floor(width / 11) + 1)" index="unit" count="units" inset="(0.3, 0, 0)">
          <Scope name="Shopfront" when="unit is not (units - 1) / 2" size="(width - 0.5, 2.85, 0)"/>
        </Repeat>
      </Faces>
    </Method>

    <Method name="Store" description="A painted shop front with a show window, a name board and perhaps an awning">
      <Let name="paint" value="pick(vary('paint') * 6, @RedCloth, @BlueCloth, @GreenCloth, @OchreCloth, @Iron,
                                    @PaleCloth)"/>
      <Box size="(width, height + 0.4, 0.2)" anchor="(0.5, 0, 0)" omit="back bottom" material="paint"/>
      <Frame move="(0, 0.45, 0.21)" size="(width - 0.5, height - 0.75, 0)">
        <Repeat axis="x" every="1.7"><Rectangle inset="(0.05, 0, 0)" material="@Glass"/></Repeat>
        <Scope name="Ornament" inset="(0.2, 0, 0)">
          <Repeat axis="x" every="0.55">
            <Rectangle move="(0, 0.1, 0.01)" size="(0.36, 0.3 + 0.8 * vary('tall'), 0)"
                       material="pick(vary('goods') * 4, @OchreCloth, @RedPaint, @PaleCloth, @BluePaint)"/>
          </Repeat>
        </Scope>
      </Frame>
      <Scope name="Ornament" move="(0, height - 0.05, 0.21)" size="(width * (0.35 + 0.35 * vary('name')), 0.3, 0)">
        <Repeat axis="x" every="0.3">
          <Rectangle size="(0.21, vary('letter') below 0.3 ? height : 0.2, 0)"
                     material="vary('paint') above 0.5 ? @RedPaint : @WhitePaint"/>
        </Repeat>
      </Scope>
      <Scope name="Detail" when="vary('awning') below 0.55" move="(0, height - 0.45, 0.85)"
             size="(width - 0.3, 0.03, 1.4)" pitch="18">
        <Repeat axis="x" every="0.7" index="stripe">
          <Box omit="back left right" material="stripe % 2 is 1 ? @PaleCloth : paint"/>
        </Repeat>
      </Scope>
    </Method>

    <Method name="Plant" description="A stair head and air handlers">
      <Scope name="Canopy" when="inside((-1.6, 0, -1.6)) and inside((1.6, 0, 1.6)) and min(width, depth) above 6">
        <Box size="(min(width * 0.3, 7), 2.4, min(depth * 0.26, 6))" omit="bottom" material="@Concrete"/>
        <Scope name="Detail">
          <For times="min(area() / 45, 8)" index="unit" count="units">
            <Let name="place" value="size * 0.33 * (cos(unit * 360 / units + 30), 0, sin(unit * 360 / units + 30))"/>
            <Box when="inside(place)" move="place" size="(1.3, 0.9, 0.9)" omit="bottom" material="@Steel"/>
          </For>
          <Box when="height above 40" size="(0.2, 12, 0.2)" omit="bottom" material="@Steel"/>
        </Scope>
      </Scope>
    </Method>
  </Class>

  <Node type="Way" name="AsphaltStreet">
    <Stage name="Asphalt">
      <Introduction><Property name="Finish" type="Material" default="@Asphalt"/></Introduction>
      <After>
        <Pointcut expression="->.Paving"><ExtrudeMethod method="Markings.CentreLine"/></Pointcut>
      </After>
    </Stage>
    <Lod level="2">
      <Delete><Pointcut expression="->.CentreLine"/></Delete>
    </Lod>
    <Lod level="physics">
      <Delete><Pointcut expression="->.CentreLine"/></Delete>
    </Lod>
  </Node>

  <Material name="RoadPaint" colour="#e4e2d6"/>
  <Material name="Tarmac" colour="#77787a" pattern="plaster"/>
  <Class name="Markings" description="Lane lines, and the patches where the road has been mended">
    <Property name="PolyLine" type="Points"/>
    <Property name="Width" type="Number" default="8"/>
    <Property name="Lift" type="Number" default="0.18"/>
    <Method name="CentreLine">
      <Along path="PolyLine" every="7" when="Width above 6.5" material="@RoadPaint">
        <For times="Width above 12 ? 3 : 1" index="line" count="lines">
          <Box move="(0, 0, (line - (lines - 1) / 2) * Width / 4)" size="(3, Lift + 0.022, 0.16)" ground="follow"
               omit="bottom left right front back"/>
        </For>
      </Along>
      <Along path="PolyLine" every="23" when="Width above 6.5" material="@Tarmac">
        <Box move="(0, 0, (vary('lane') - 0.5) * (Width - 3))"
             size="(1.2 + 5 * vary('length'), Lift + 0.015, 0.9 + vary('width'))" ground="follow"
             omit="bottom left right front back" tint="(1, 1, 1) * (0.94 + 0.06 * vary('age'))"/>
      </Along>
    </Method>
  </Class>
</Library>
