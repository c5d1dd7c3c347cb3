<?xml version="1.0" encoding="UTF-8"?>
<!--
  Blocks for walls, openings and doorsides. Each fits the frame of the scope that it is woven into. At level 1 openings
and mouldings go flat, and an Ornament goes; at level 2 a Detail goes.
-->
<Library version="1">
  <Material name="Terracotta" colour="#b4643f"/>
  <Material name="Gold" colour="#ecc25a" metal="1" rough="0.38"/>
  <Material name="Shade" colour="#2a2521"/>

  <Class name="Frames" description="What stands proud of one storey of one wall. No two pieces overlap.">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="Bays" type="Number" default="0"/>

    <Method name="Cornice">
      <Scope name="Beam" size="(width, 0.2, 0)" anchor="(0.5, 1, 0)" material="TrimFinish"><Band out="0.08"/></Scope>
    </Method>

    <Method name="CornerPosts">
      <For times="2" index="corner" material="TrimFinish">
        <Scope name="Beam" size="(0.22, height - 0.2, 0)" anchor="(corner, 0, 0)">
          <Band out="0.05" omit="top bottom"/>
        </Scope>
      </For>
    </Method>

    <Method name="HalfTimber">
      <Parameter name="_bays" type="Number" default="Bays above 0 ? Bays : max(1, round(width / 3))"/>
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Repeat axis="x" every="width / _bays" index="bay" count="bays" material="TrimFinish">
        <Slot when="bay above 0" at="(0, 0, 0)" size="(0.17, height - 0.2, 0)">
          <Scope name="Beam"><Band out="0.045" omit="top bottom"/></Scope>
        </Slot>
        <Let name="left" value="bay is 0 ? 0.23 : 0.095"/>
        <Let name="right" value="bay is bays - 1 ? 0.23 : 0.095"/>
        <!-- The panel under the window, which a door leaves no room for -->
        <Slot move="((left - right) / 2, 0.01, 0)" size="(width - left - right, 0.8, 0)">
          <Scope name="Beam" size="(width, 0.13, 0)" anchor="(0.5, 1, 0)"><Band out="0.03" omit="left right"/></Scope>
          <Rectangle move="(0, 0, 0.025)" size="(width, 0.12, 0)"/>
          <For times="2" index="hand">
            <Let name="isCrossed" value="random('braces') below 0.5"/>
            <Rectangle from="(hand is 1 and not isCrossed ? 0 : -width / 2, 0.56 * hand, 0.012 + 0.006 * hand)"
                       to="(hand is 0 and not isCrossed ? 0 : width / 2, 0.56 - 0.56 * hand, 0.012 + 0.006 * hand)"
                       size="(width, 0.17, 0)"/>
          </For>
        </Slot>
      </Repeat>
    </Method>

    <Method name="Staves" description="Posts, and the ends of the logs at each corner, as on a longhouse">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Repeat axis="y" every="0.7" size="size - (0, 0.3, 0)" material="TrimFinish">
        <For times="2" index="corner">
          <Band move="(0.03 - 0.06 * corner, 0.05 + 0.3 * corner, 0)" size="(0.24, 0.26, 0)" anchor="(corner, 0, 0)"
                out="0.22"/>
        </For>
      </Repeat>
    </Method>

    <Method name="Quoins">
      <Call method="Cornice"/>
      <Frame material="TrimFinish" when="width above 2">
        <Repeat axis="y" every="0.7" index="course" size="size - (0, 0.2, 0)">
          <For times="2" index="corner">
            <Band size="(0.22 + 0.15 * (course % 2), height - 0.18, 0)" anchor="(corner, 0, 0)" out="0.03"
                  omit="bottom"/>
          </For>
        </Repeat>
      </Frame>
    </Method>

    <Method name="Straps">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Scope name="Ornament" material="TrimFinish">
        <Repeat axis="x" every="0.9" inset="(0.3, 0, 0)">
          <Band move="(0, height - 0.45, 0)" size="(0.13, 0.13, 0)" out="0.06"/>
        </Repeat>
      </Scope>
    </Method>

    <Method name="Corbels">
      <Call method="Cornice"/>
      <Scope name="Ornament" material="TrimFinish">
        <Repeat axis="x" every="0.65">
          <Band move="(0, height - 0.36, 0)" size="(0.15, 0.16, 0)" out="0.07" omit="top"/>
        </Repeat>
      </Scope>
    </Method>

    <Method name="Joists" description="The ends of a flat roof's beams">
      <Repeat axis="x" every="0.7" material="TrimFinish">
        <Band move="(0, height - 0.3, 0)" size="(0.16, 0.16, 0)" out="0.26 + 0.1 * vary('joist')"/>
      </Repeat>
    </Method>
  </Class>

  <Class name="Openings" description="Each cuts its own hole. What closes the hole is a Pane, which a ruin has lost.">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>

    <Method name="Surround" description="Jambs and a lintel">
      <Rim breadth="0.11" out="0.04" omit="bottom" material="TrimFinish"/>
    </Method>

    <Method name="Sill">
      <Band move="(0, -0.09, 0)" size="(width + 0.32, 0.09, 0)" out="0.13" material="TrimFinish"/>
    </Method>

    <Method name="Casement">
      <Call method="Surround"/>
      <Call method="Sill"/>
      <Opening reveal="0.16">
        <Scope name="Pane">
          <Fill/>
          <Frame material="TrimFinish">
            <Scope name="Ornament"><Rim breadth="-0.04" out="0.04"/></Scope>
            <Rectangle move="(0, 0, 0.025)" size="(0.05, height, 0)"/>
            <Rectangle move="(0, height * 0.62, 0.03)" size="(width, 0.05, 0)"/>
          </Frame>
        </Scope>
      </Opening>
    </Method>

    <Method name="Shuttered">
      <Call method="Casement"/>
      <Scope name="Shutters" material="DoorFinish">
        <For times="2" index="leaf">
          <Let name="leafWidth" value="min(width * 0.42, 0.36)"/>
          <Band move="((leaf - 0.5) * (width + leafWidth + 0.25), 0.02, 0)" size="(leafWidth, height, 0)" out="0.065"/>
        </For>
      </Scope>
    </Method>

    <Method name="Flowered">
      <Call method="Casement"/>
      <Scope name="FlowerBox" when="vary('flowers') above 0.6" move="(0, -0.3, 0)" size="(width + 0.1, 0.2, 0.26)"
             anchor="(0.5, 0, 0)">
        <Box omit="back top" material="DoorFinish"/>
        <Repeat axis="x" every="0.55" at="(0.5, 0.55, 0.62)">
          <Leaves size="(width * 1.3, 0.36, 0.4)" cards="3" turn="50 * vary('turn') - 25" material="@BushLeaves1"/>
          <Leaves move="(0, 0.12, 0.04)" size="(width * 1.25, 0.36, 0.42)" cards="3" turn="30"
                  material="pick(random('bloom') * 3.4, @RedPetals, @PinkPetals, @WhitePetals, @YellowPetals)"/>
        </Repeat>
      </Scope>
    </Method>

    <Method name="ArchedPane" description="The frame, with a round head, flat on the wall">
      <Opening form="arched" reveal="0"><Fill/></Opening>
    </Method>

    <Method name="Arched">
      <Parameter name="_form" type="Choice" of="OpeningForm" default="arched"/>
      <Call method="Sill"/>
      <Opening form="_form" reveal="0.22">
        <Scope name="Pane">
          <Fill/>
          <Rectangle move="(0, 0, 0.025)" size="(0.06, height, 0)" material="TrimFinish"/>
        </Scope>
        <Rim move="(0, 0, reveal())" breadth="0.13" out="0.04" omit="bottom" material="TrimFinish"/>
      </Opening>
    </Method>

    <Method name="Lancet">
      <Call method="Arched"><ParameterMapping name="_form" value="pointed"/></Call>
    </Method>

    <Method name="Latticed">
      <Call method="Surround"/>
      <Call method="Sill"/>
      <Opening reveal="0.24">
        <Scope name="Pane">
          <Fill/>
          <Frame move="(0, 0, max(reveal() * 0.6, 0.02))" material="DoorFinish">
            <Repeat axis="x" every="0.2"><Rectangle size="(0.06, height, 0)"/></Repeat>
            <Scope name="Ornament" move="(0, 0, 0.005)">
              <Repeat axis="y" every="0.22"><Rectangle size="(width, 0.04, 0)"/></Repeat>
            </Scope>
          </Frame>
        </Scope>
      </Opening>
    </Method>

    <Method name="Leaf" description="Upright boards, with hinges and a handle">
      <Fill tint="(0.85, 0.85, 0.85)"/>
      <Scope name="Ornament">
        <Repeat axis="x" every="0.2">
          <Rectangle move="(0, 0, 0.01)" size="(width - 0.02, height, 0)"
                     tint="(1, 1, 1) * (0.9 + 0.1 * vary('board'))"/>
          <Rectangle at="(1, 0, 0)" move="(0, 0, 0.006)" size="(0.02, height, 0)" material="@Shade"/>
        </Repeat>
        <For times="2" index="hinge" material="@Iron">
          <Rectangle move="(0, height * (0.18 + 0.5 * hinge), 0.02)" size="(width, 0.06, 0)"/>
        </For>
        <Box move="(width * 0.32, 1, 0)" size="(0.07, 0.14, 0.09)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
      </Scope>
    </Method>

    <Method name="Planked">
      <Call method="Surround"/>
      <Opening reveal="0.2"><Call method="Leaf" as="Pane"/></Opening>
    </Method>

    <Method name="Hooded">
      <Call method="Planked"/>
      <Scope name="Shutters" when="width below 1.7" material="RoofFinish">
        <GableRoof move="(0, height + 0.12, 0.33)" size="(0.66, 0.42, width + 0.7)" turn="90" thickness="0.09"/>
      </Scope>
    </Method>

    <Method name="Portal">
      <Opening form="arched" reveal="0.34">
        <Call method="Leaf" as="Pane"/>
        <Rim move="(0, 0, reveal())" breadth="0.12 + width * 0.06" out="0.07" omit="bottom" material="TrimFinish"/>
      </Opening>
    </Method>
  </Class>

  <Class name="Fittings" description="What hangs on a front, or stands before it">
    <Property name="StepsHeight" type="Number" default="0.3" min="0" max="1.5" unit="m"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="GlassFinish" type="Material" default="@Glass"/>
    <Property name="Cloth" type="Material"
              default="pick(random('cloth') * 4, @RedCloth, @BlueCloth, @PaleCloth, @GreenCloth)"/>
    <Method name="Awning">
      <Scope name="Ornament" when="width above 3.6 and random('lantern') below 0.3">
        <Call method="Ornaments.Lantern" at="(0.5, 0, 0)" move="(1, 1.75, 0)" size="(0, 0, 0)"/>
      </Scope>
      <Repeat axis="x" every="0.7" index="stripe" move="(0, height, 0.1)">
        <Frame material="stripe % 2 is 0 or random('striped') below 0.35 ? Cloth : @PaleCloth">
          <Rectangle size="(width, 0.8, 0)" pitch="102" both="true"/>
          <Scope name="Detail" move="(0, -0.166, 0.783)" size="(width, 0.55, 0)" pitch="140">
            <Rectangle both="true"/>
          </Scope>
          <Scope name="Ornament" move="(0, -0.587, 1.136)" size="(width - 0.03, 0.17 + 0.05 * (stripe % 2), 0)"
                 roll="180">
            <Rectangle both="true"/>
          </Scope>
        </Frame>
      </Repeat>
      <For times="2" index="hand" material="@Timber">
        <Frame when="width above 3.6" at="(hand, 0, 0)" move="(0, -0.2, 0)" anchor="(hand, 0, 0)"
               size="(min(width / 2 - 1.2, 1.4 + 2.2 * vary('counter')), 0.75, 0.6)">
          <Box inset="(0.05, 0, 0.04)" footing="max(StepsHeight, 0.4)" omit="back bottom" material="@Decking"/>
          <Scope name="Ornament" at="(0.5, 1, 0.5)" anchor="(0.5, 0.95, 0.5)" size="(width, 0.2, depth)">
            <Box omit="back bottom" material="random('cloth') below 0.5 ? @PaleCloth : Cloth"/>
          </Scope>
          <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(width, 0.22, depth)">
            <Let name="trade" value="random('trade')"/>
            <Repeat axis="x" every="0.7">
              <Call method="Wares.Tray" when="trade below 0.35" inset="(0.03, 0, 0.03)"/>
              <Call method="Wares.Bolts" when="trade above 0.35 and trade below 0.65"/>
              <Call method="Wares.Crocks" when="trade above 0.65"/>
            </Repeat>
          </Scope>
        </Frame>
      </For>
    </Method>
    <Method name="Signboard">
      <Box at="(0.5, 1, 0)" size="(0.05, 0.05, 1.45)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
      <Frame move="(0, 0.26, 0.65)" size="(0.07, height - 0.25, 0.5 + 0.25 * random('board'))"
             anchor="(0.5, 0, 0)">
        <Box material="DoorFinish"/>
        <Scope name="Ornament">
          <Box inset="(-0.01, 0.05, 0.05)" omit="top bottom front back" material="Cloth"/>
          <Frame at="(0.5, 0.18, 0.5)" size="(1, 1, 1)" material="@Wheat">
            <Choose label="emblem">
              <Option>
                <Call method="Emblem" as="Boot">
                  <ParameterMapping name="_shape"
                                    value="[(1, 4, 0), (3, 4, 0), (3, 0, 0), (-1, 0, 0), (-1, 1, 0),
                                            (1, 1.6, 0)]"/>
                </Call>
              </Option>
              <Option>
                <Call method="Emblem" as="Goblet">
                  <ParameterMapping name="_shape"
                                    value="[(0, 4, 0), (4, 4, 0), (3.3, 2.2, 0), (2.3, 1.7, 0), (2.3, 0.4, 0),
                                            (3.2, 0, 0), (0.8, 0, 0), (1.7, 0.4, 0), (1.7, 1.7, 0), (0.7, 2.2, 0)]"/>
                </Call>
              </Option>
              <Option>
                <Call method="Emblem" as="Fish">
                  <ParameterMapping name="_shape"
                                    value="[(0, 2, 0), (1.5, 3.6, 0), (3.2, 2.4, 0), (4.4, 4, 0), (4.4, 0, 0),
                                            (3.2, 1.6, 0), (1.5, 0.4, 0)]"/>
                </Call>
              </Option>
              <Option>
                <Call method="Emblem" as="Crown">
                  <ParameterMapping name="_shape"
                                    value="[(0.4, 0, 0), (0, 3.4, 0), (1.2, 2, 0), (2, 4, 0), (2.8, 2, 0),
                                            (4, 3.4, 0), (3.6, 0, 0)]"/>
                </Call>
              </Option>
              <Option>
                <Call method="Emblem" as="Hammer">
                  <ParameterMapping name="_shape"
                                    value="[(0, 2.6, 0), (0, 4, 0), (4, 4, 0), (4, 2.6, 0), (2.4, 2.6, 0),
                                            (2.4, 0, 0), (1.6, 0, 0), (1.6, 2.6, 0)]"/>
                </Call>
              </Option>
            </Choose>
          </Frame>
        </Scope>
      </Frame>
      <Socket name="Sign" move="(0, height / 2, 1)"/>
    </Method>
    <Method name="Emblem" description="A shape that shows on both faces of a sign">
      <Parameter name="_shape" type="Points"/>
      <Sweep path="[(-0.055, 0, 0), (0.055, 0, 0)]" profile="_shape" fit="true" size="(1, 0.34, 0.36)" caps="true"/>
    </Method>
    <Method name="Lanterns">
      <Scope name="Ornament">
        <For times="2" index="hand"><Call method="Ornaments.Lantern" at="(hand, 0, 0)" size="(0, 0, 0)"/></For>
      </Scope>
    </Method>
    <Method name="Banners">
      <Scope name="Detail" material="Cloth">
        <For times="2" index="hand"><Rectangle at="(hand, 0, 0)" move="(0, 0, 0.3)" size="(0.8, height, 0)"/></For>
      </Scope>
    </Method>
    <Method name="Railing">
      <Scope name="Detail" size="(width, height, 0.8)" anchor="(0.5, 0, 0)" material="TrimFinish">
        <Box size="(width, 0.12, depth)" omit="back"/>
        <Sides index="side" material="DoorFinish">
          <Frame when="side is not 2">
            <Box size="(width - (side is 0 ? 0 : 0.14), 0.07, 0.07)" anchor="(0.5, 1, 1)" omit="left right"/>
            <Scope name="Ornament">
              <Repeat axis="x" every="0.22" move="(0, 0, -0.035)">
                <Rectangle size="(0.05, height - 0.07, 0)" both="true"/>
              </Repeat>
            </Scope>
          </Frame>
        </Sides>
      </Scope>
    </Method>
    <Method name="Oriel" description="A bay window on a corbel, under a roof of its own">
      <Polygon outline="[(-1.2, party, 0), (1.2, yard, 0), (0.75, yard, 1.05), (-0.75, yard, 1.05)]"
               move="(0, 0.25, 0)" size="(2.4, 1.95, 1.05)">
        <Scope name="Detail">
          <Faces kind="yard">
            <Rectangle material="WallFinish"/>
            <Frame move="(0, 0.6, 0.02)" size="(width - 0.3, 1.15, 0)" material="TrimFinish">
              <Rectangle material="GlassFinish"/>
              <Scope name="Ornament">
                <Rim breadth="0.1" out="0.05" omit="top"/>
                <Rectangle move="(0, 0, 0.03)" size="(0.05, height, 0)"/>
              </Scope>
            </Frame>
          </Faces>
          <Offset by="0.12" party="-0.12" at="(0.5, 1, 0.5)" size="(width, 0.5, depth)" material="RoofFinish">
            <Fill kind="bottom" material="TrimFinish"/>
            <Loft sections="[(1, 0, 0), (0.1, 1, 0)]"/>
          </Offset>
          <Extrude by="0.5" move="(0, -0.5, 0)" material="TrimFinish">
            <Loft sections="[(0.1, 0, 0), (1, 1, 0)]"/>
          </Extrude>
        </Scope>
      </Polygon>
    </Method>
    <Method name="Screen" description="A box of wooden lattice, on brackets">
      <Scope name="Detail" move="(0, 0.2, 0)" size="(2.1, 1.9, 0.75)" anchor="(0.5, 0, 0)" material="@Timber">
        <Box omit="back"/>
        <Box at="(0.5, 1, 0.5)" size="(width + 0.4, 0.09, depth + 0.4)" omit="back" material="DoorFinish"/>
        <Sides index="side" move="(0, 0.6, 0)" size="(width, 1.1, depth)">
          <Frame when="side is not 2" inset="(0.1, 0, 0)" move="(0, 0, 0.015)">
            <Rectangle material="@Tar"/>
            <Scope name="Ornament" material="DoorFinish">
              <Repeat axis="x" every="0.16"><Rectangle move="(0, 0, 0.015)" size="(0.05, height, 0)"/></Repeat>
              <Repeat axis="y" every="0.22"><Rectangle move="(0, 0.08, 0.025)" size="(width, 0.05, 0)"/></Repeat>
            </Scope>
          </Frame>
        </Sides>
        <Scope name="Ornament">
          <For times="2" index="bracket">
            <Box at="(0.12 + 0.76 * bracket, 0, 0)" move="(0, -0.55, 0)" size="(0.1, 0.85, 0.1)" pitch="48"
                 omit="top bottom"/>
          </For>
        </Scope>
      </Scope>
    </Method>
    <Method name="Barrels">
      <Scope name="Ornament" when="StepsHeight below 0.8" move="(0, 0, 0.45)">
        <For times="2" index="barrel">
          <Frame move="(barrel * 0.72, 0, 0)" size="(0.66, 0.95 - 0.2 * barrel, 0.66)">
            <Cylinder sides="8" footing="0.5" omit="bottom" material="@Timber"/>
            <Cylinder at="(0.5, 0.7, 0.5)" size="(0.69, 0.06, 0.69)" sides="8" omit="top bottom" material="@Iron"/>
          </Frame>
        </For>
      </Scope>
    </Method>
    <Method name="Jars">
      <Scope name="Ornament" move="(0, 0, 0.45)" material="@Terracotta">
        <For times="2" index="jar">
          <Frame move="(jar * 0.7, 0, 0)" size="(0.4, 0.6 - 0.15 * jar, 0.4)">
            <Cylinder sides="7" taper="1.6" footing="0.4" omit="top bottom"/>
            <Cylinder at="(0.5, 1, 0.5)" size="(0.64, 0.3, 0.64)" sides="7" taper="0.45" omit="bottom"/>
          </Frame>
        </For>
      </Scope>
    </Method>
    <Method name="Anvil">
      <Scope name="Ornament" move="(0, 0, 0.55)">
        <Cylinder size="(0.6, 0.6, 0.6)" sides="7" footing="0.5" omit="bottom" material="@Timber"/>
        <Box move="(0, 0.6, 0)" size="(0.3, 0.16, 0.2)" omit="bottom" material="@Iron"/>
        <Box move="(0, 0.76, 0)" size="(0.8, 0.14, 0.26)" material="@Iron"/>
      </Scope>
    </Method>
    <Method name="Bales">
      <Scope name="Ornament" move="(0, 0, 0.45)" material="@Wheat">
        <Box size="(width, 0.6, 0.8)" footing="0.5" omit="bottom"/>
        <Box move="(0.1, 0.6, 0)" size="(width * 0.7, 0.55, 0.75)" turn="8" omit="bottom"/>
      </Scope>
    </Method>
    <Method name="Furnace">
      <Cylinder size="size * (1.3, 1, 1.3)" sides="4" taper="0.55" turn="45" smooth="false" omit="bottom"
                material="BaseFinish"/>
      <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(0.6, 0.05, 0.6)" material="@Lamplight">
        <Box omit="bottom"/>
      </Scope>
    </Method>
  </Class>
</Library>
