<?xml version="1.0" encoding="UTF-8"?>
<!--
  Blocks for walls, openings and doorsides. Each fits the frame of the scope that it is woven into. At level 1 a Beam
  goes flat and an Ornament goes; at level 2 a Detail goes.
-->
<Library version="1">
  <Material name="Terracotta" colour="#b4643f"/>
  <Material name="Gold" colour="#d8ac45"/>
  <Material name="Shade" colour="#2a2521"/>
  <Material name="Blossom" colour="#d6495a"/>

  <Class name="Frames" description="What stands proud of one storey of one wall">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Method name="Cornice">
      <Scope name="Beam" size="(width + 0.14, 0.2, 0)" anchor="(0.5, 1, 0)" material="TrimFinish">
        <Box size="(width, height, 0.09)" anchor="(0.5, 0, 0)" omit="back"/>
      </Scope>
    </Method>
    <Method name="CornerPosts">
      <For times="2" index="corner" material="TrimFinish">
        <Scope name="Beam" size="(0.24, height - 0.2, 0)" anchor="(corner, 0, 0)">
          <Box size="(width, height + 0.2, 0.06)" anchor="(0.5, 0, 0)" omit="back top bottom"/>
        </Scope>
      </For>
    </Method>
    <Method name="HalfTimber">
      <Parameter name="_bays" type="Number" default="max(1, round(width / 3))"/>
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Scope name="Ornament" material="TrimFinish">
        <Box move="(0, 0.82, 0)" size="(width, 0.14, 0.035)" anchor="(0.5, 0, 0)" omit="back left right"/>
        <Repeat axis="x" every="width / _bays" index="bay">
          <Box when="bay > 0" at="(0, 0, 0)" size="(0.17, height, 0.05)" anchor="(0.5, 0, 0)" omit="back top bottom"/>
          <For times="2" index="hand">
            <Rectangle from="(-width / 2 + hand * width / 2, 0.75 * hand, 0.025)" size="(width, 0.17, 0)"
                       to="(hand * width / 2, 0.75 - 0.75 * hand, 0.025)"/>
          </For>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Staves" description="Posts and a sill beam, as on a longhouse">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Scope name="Ornament" material="TrimFinish">
        <Box move="(0, 0.3, 0)" size="(width + 0.3, 0.26, 0.14)" anchor="(0.5, 0, 0)" omit="back bottom"/>
        <Repeat axis="y" every="0.7">
          <For times="2" index="corner">
            <Box at="(corner, 0, 0)" move="(0.12 - 0.24 * corner, 0, 0)" size="(0.26, 0.34, 0.26)" anchor="(0.5, 0, 0)"
                 omit="back bottom"/>
          </For>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Quoins">
      <Call method="Cornice"/>
      <Scope name="Ornament" material="TrimFinish">
        <Repeat axis="y" every="0.75" index="course">
          <For times="2" index="corner">
            <Box size="(0.4 + 0.3 * (course % 2), height - 0.22, 0.04)" anchor="(corner, 0, 0)" omit="back bottom"/>
          </For>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Straps">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Scope name="Ornament" material="TrimFinish">
        <Box move="(0, 0.6, 0)" size="(width, 0.14, 0.035)" anchor="(0.5, 0, 0)" omit="back left right"/>
        <Repeat axis="x" every="1.2">
          <Box move="(0, height - 0.55, 0)" size="(0.14, 0.14, 0.07)" anchor="(0.5, 0, 0)" omit="back"/>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Corbels">
      <Call method="Cornice"/>
      <Scope name="Ornament" material="TrimFinish">
        <Repeat axis="x" every="1.3">
          <Box move="(0, height - 0.4, 0)" size="(0.16, 0.2, 0.14)" anchor="(0.5, 0, 0)" omit="back top"/>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Joists" description="The ends of a flat roof's beams">
      <Scope name="Ornament" material="TrimFinish">
        <Repeat axis="x" every="0.9">
          <Box move="(0, height - 0.3, 0)" size="(0.17, 0.17, 0.42)" anchor="(0.5, 0, 0)" omit="back"/>
        </Repeat>
      </Scope>
    </Method>
  </Class>

  <Class name="Openings">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="Surround" description="Jambs and a lintel, which set what is between them back">
      <Frame material="TrimFinish">
        <Box move="(0, height, 0)" size="(width + 0.3, 0.14, 0.13)" anchor="(0.5, 0, 0)" omit="back"/>
        <For times="2" index="jamb">
          <Box at="(jamb, 0, 0)" size="(0.1, height, 0.1)" anchor="(1 - jamb, 0, 0)" omit="back top bottom"/>
        </For>
      </Frame>
    </Method>
    <Method name="Casement">
      <Rectangle move="(0, 0, 0.055)"/>
      <Call method="Surround"/>
      <Frame material="TrimFinish">
        <Rectangle move="(0, 0, 0.07)" size="(0.06, height, 0)"/>
        <Rectangle move="(0, height * 0.6, 0.075)" size="(width, 0.06, 0)"/>
        <Box move="(0, -0.09, 0)" size="(width + 0.34, 0.09, 0.2)" anchor="(0.5, 0, 0)" omit="back"/>
      </Frame>
    </Method>
    <Method name="Shuttered">
      <Call method="Casement"/>
      <For times="2" index="leaf" material="DoorFinish">
        <Box move="((leaf - 0.5) * (width * 1.42 + 0.22), 0, 0)" size="(width * 0.42, height, 0.08)"
             anchor="(0.5, 0, 0)" omit="back bottom"/>
      </For>
    </Method>
    <Method name="Flowered">
      <Call method="Casement"/>
      <Frame when="vary('flowers') > 0.5" move="(0, -0.3, 0)" size="(width + 0.1, 0.22, 0.3)" anchor="(0.5, 0, 0)">
        <Box omit="back top" material="DoorFinish"/>
        <HipRoof at="(0.5, 1, 0.5)" size="(width + 0.1, 0.24, depth + 0.1)" omit="bottom"
                 material="vary('bloom') > 0.4 ? @Blossom : @Leaves2"/>
      </Frame>
    </Method>
    <Method name="ArchedPane" description="The frame, with a round head above it">
      <Rectangle move="(0, 0, 0.06)"/>
      <Let name="r" value="width / 2"/>
      <Prism move="(0, height, 0)" size="(1, 0.06, 1)" pitch="90" omit="bottom"
             outline="[(r, 0, 0), (0.8 * r, 0, -0.65 * r), (0, 0, -1.1 * r), (-0.8 * r, 0, -0.65 * r), (-r, 0, 0)]"/>
    </Method>
    <Method name="Arched">
      <Call method="ArchedPane" move="(0, -0.1, -0.02)" size="(width + 0.3, height - width * 0.3 + 0.1, 0)"
            material="TrimFinish"/>
      <Call method="ArchedPane" size="(width, height - width * 0.3, 0)"/>
    </Method>
    <Method name="Lancet">
      <Call method="Arched"/>
      <Rectangle move="(0, 0, 0.08)" size="(0.07, height, 0)" material="TrimFinish"/>
      <Box move="(0, -0.16, 0)" size="(width + 0.4, 0.12, 0.2)" anchor="(0.5, 0, 0)" omit="back" material="TrimFinish"/>
    </Method>
    <Method name="Latticed">
      <Rectangle move="(0, 0, 0.04)"/>
      <Call method="Surround"/>
      <Frame move="(0, 0, 0.07)" material="DoorFinish">
        <Repeat axis="x" every="0.25"><Rectangle size="(0.06, height, 0)"/></Repeat>
        <Repeat axis="y" every="0.3" move="(0, 0, 0.005)"><Rectangle size="(width, 0.06, 0)"/></Repeat>
      </Frame>
    </Method>
    <Method name="Planked">
      <Rectangle move="(0, 0, 0.07)"/>
      <Call method="Surround"/>
      <For times="2" index="hinge" material="@Iron">
        <Rectangle move="(0, height * (0.2 + 0.55 * hinge), 0.085)" size="(width, 0.06, 0)"/>
      </For>
      <Box move="(width * 0.32, 1, 0)" size="(0.08, 0.14, 0.14)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
    </Method>
    <Method name="Hooded">
      <Call method="Planked"/>
      <GableRoof move="(0, height + 0.1, 0.38)" size="(0.76, 0.45, width + 0.8)" turn="90" thickness="0.1"
                 material="RoofFinish"/>
    </Method>
    <Method name="Portal">
      <Call method="Arched" move="(0, 0, 0.05)"/>
      <Rectangle move="(0, 0, 0.125)" size="(0.04, height, 0)" material="@Iron"/>
    </Method>
  </Class>

  <Class name="Fittings" description="What hangs on a front, or stands before it">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="Cloth" type="Material" default="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @PaleCloth)"/>
    <Method name="Awning">
      <Repeat axis="x" every="0.7" index="stripe" move="(0, height, 0.1)">
        <Rectangle size="(width, 1.3, 0)" pitch="118" both="true" material="stripe % 2 == 0 ? Cloth : @PaleCloth"/>
      </Repeat>
      <For times="2" index="hand" material="@Timber">
        <Frame at="(hand, 0, 0)" size="(width / 2 - 1.2, 0.85, 0.6)" anchor="(hand, 0, 0)">
          <Box footing="0.6" omit="back bottom"/>
          <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(width, 0.22, depth)">
            <Repeat axis="x" every="0.6">
              <HipRoof inset="(0.05, 0, 0.05)" omit="bottom"
                       material="pick(vary('wares') * 4, @Blossom, @Wheat, @Leaves2, @Terracotta)"/>
            </Repeat>
          </Scope>
        </Frame>
      </For>
    </Method>
    <Method name="Signboard">
      <Box at="(0.5, 1, 0)" size="(0.06, 0.06, 1.3)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
      <Box move="(0, 0.1, 0.5)" size="(0.07, height - 0.2, 0.75)" anchor="(0.5, 0, 0)" material="Cloth"/>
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
          <Frame when="side != 2">
            <Box size="(width, 0.07, 0.07)" anchor="(0.5, 1, 1)" omit="left right"/>
            <Scope name="Ornament">
              <Repeat axis="x" every="0.22"><Rectangle size="(0.05, height, 0)" both="true"/></Repeat>
            </Scope>
          </Frame>
        </Sides>
      </Scope>
    </Method>
    <Method name="Barrels">
      <Scope name="Ornament" move="(0, 0, 0.45)">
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
      <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(0.6, 0.05, 0.6)" material="@Lamplight"><Box omit="bottom"/></Scope>
    </Method>
  </Class>
</Library>
