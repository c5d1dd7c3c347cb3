<?xml version="1.0" encoding="UTF-8"?>
<!--
  Blocks for roofs and towers. Each fits the frame of the scope that it is woven into. What lies in an Ornament goes at
  level 1, and what lies in a Detail at level 2.
-->
<Library version="1">
  <Class name="Roofs">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="DomeFinish" type="Material" default="RoofFinish"/>
    <Property name="Overhang" type="Number" default="0.4" min="0" max="1.2" unit="m"/>
    <Property name="RoofThickness" type="Number" default="0.26" min="0.1" max="0.8" unit="m"/>
    <Method name="Gable">
      <GableRoof omit="front back bottom"/>
      <!-- Growing downwards from the ridge keeps the slabs on the slope of the gables. -->
      <Scope name="Slabs" size="(width + 0.6, height * (1 + 2 * Overhang / depth), depth + 2 * Overhang)"
             anchor="(0.5, 1, 0.5)" material="RoofFinish">
        <GableRoof thickness="RoofThickness"/>
      </Scope>
      <Scope name="Ornament">
        <Box move="(0, height + RoofThickness - 0.14, 0)" size="(width + 0.66, 0.2, 0.3)" omit="bottom"
             material="RoofFinish"/>
        <For times="2" index="end">
          <GableRoof at="(end, 1, 0.5)" move="((end - 0.5) * 0.64, -0.2, 0)" anchor="(0.5, 1, 0.5)" thickness="0.3"
                     size="(0.08, height * (1 + 2 * Overhang / depth), depth + 2 * Overhang)" material="TrimFinish"/>
        </For>
        <Frame when="height > 2.8">
          <Call method="Loft" side="left"/>
          <Call method="Loft" side="right"/>
        </Frame>
      </Scope>
    </Method>
    <Method name="Loft" description="A collar beam and a small window in a gable">
      <Rectangle move="(0, height * 0.56, 0.03)" size="(width * 0.42, 0.16, 0)" material="TrimFinish"/>
      <Rectangle move="(0, height * 0.56, 0.025)" size="(0.16, height * 0.4, 0)" material="TrimFinish"/>
      <Call method="Openings.Casement" at="(0.5, 0.17, 0)" size="(0.7, 0.85, 0)" material="@Glass"/>
    </Method>
    <Method name="Horned" description="A gable roof whose barge boards cross above the ridge">
      <Call method="Gable"/>
      <Scope name="Ornament" material="TrimFinish">
        <For times="4" index="horn">
          <Box at="(horn > 1 ? 1 : 0, 1, 0.5)" move="(horn > 1 ? 0.36 : -0.36, 0, 0)" size="(0.1, 1.4, 0.2)"
               pitch="(horn % 2 * 2 - 1) * 36"/>
        </For>
      </Scope>
    </Method>
    <Method name="Hip">
      <Frame size="(width + 2 * Overhang, height, depth + 2 * Overhang)">
        <Scope name="Detail" size="(width - 0.1, 0, depth - 0.1)" footing="0.14" material="TrimFinish">
          <Box omit="top"/>
        </Scope>
        <HipRoof hip="min(width, depth) * 0.48" omit="bottom" material="RoofFinish"/>
        <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(max(width - depth * 0.96, 0) + 0.3, 0.1, 0.3)" footing="0.1"
               material="RoofFinish">
          <Box omit="bottom"/>
        </Scope>
      </Frame>
    </Method>
    <Method name="Terrace" description="A flat roof inside the walls' parapet">
      <Scope name="Deck" material="RoofFinish">
        <Frame size="(width, 0.05, depth)"><Rectangle side="top"/></Frame>
        <Sides material="WallFinish">
          <Box size="(width - 0.3, height, 0.3)" anchor="(0, 0, 1)" omit="front left right bottom"/>
        </Sides>
      </Scope>
    </Method>
    <Method name="Lid">
      <Rectangle side="top"/>
    </Method>
    <Method name="Slopes">
      <GableRoof move="(0, RoofThickness * 0.8, 0)" omit="left right bottom"/>
    </Method>
    <Method name="Dormers">
      <Let name="slope" value="height / depth * 2"/>
      <For times="2" index="face">
        <Repeat axis="x" every="4.2" turn="face * 180">
          <Frame at="(0.5, 0.2, 0.9)" size="(1.4, 1.5, 2.2 / slope)" anchor="(0.5, 0, 1)" material="WallFinish">
            <Box omit="top back bottom"/>
            <Frame at="(0.5, 1, 0.5)" size="(depth, 0.7, width)" turn="90">
              <GableRoof omit="front back bottom"/>
              <GableRoof size="(width + 0.4, 0.9, depth + 0.4)" anchor="(0.5, 1, 0.5)" thickness="0.12" omit="bottom"
                         material="RoofFinish"/>
            </Frame>
            <Scope name="Pane" side="front" move="(0, 0.6, 0)" size="(0.75, 0.8, 0)" material="@Glass">
              <Rectangle move="(0, 0, 0.02)"/>
              <Scope name="Ornament"><Call method="Openings.Surround"/></Scope>
            </Scope>
          </Frame>
        </Repeat>
      </For>
    </Method>
    <Method name="Stack">
      <Box omit="bottom"/>
      <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(width + 0.16, 0.14, depth + 0.16)">
        <Box/>
        <Cylinder at="(0.5, 1, 0.5)" size="(0.36, 0.4, 0.36)" sides="6" omit="bottom" material="@Terracotta"/>
      </Scope>
    </Method>
    <Method name="Dome" description="On some roofs, a dome; on others, an awning">
      <Choose label="rooftop">
        <Option weight="1.3"><Call method="GreatDome" size="(1, 1, 1) * min(width, depth) * 0.75"/></Option>
        <Option weight="3">
          <Scope name="Canopy" at="(0.32, 0, 0.35)" size="(2.8, 2.2, 2.4)" material="TrimFinish">
            <Rectangle side="top" both="true" material="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @PaleCloth)"/>
            <For times="4" index="post">
              <Box at="(post % 2, 0, floor(post / 2))" size="(0.08, height, 0.08)" omit="top bottom"/>
            </For>
          </Scope>
        </Option>
        <Option weight="4"/>
      </Choose>
    </Method>
    <Method name="GreatDome">
      <Scope name="Vault" size="min(width, depth) * (0.86, 0.62, 0.86)" material="DomeFinish">
        <Dome sides="12" rings="4" omit="bottom"/>
        <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(0.3, width * 0.25, 0.3)" footing="0.1" material="@Gold">
          <Cone sides="5" omit="bottom"/>
        </Scope>
      </Scope>
    </Method>
    <Method name="CoarseDome">
      <Dome size="size * 1.07" sides="6" rings="2" omit="bottom"/>
    </Method>
  </Class>

  <Class name="Spires" description="What crowns a tower. The frame is as tall as it is wide.">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="Parapet" type="Number" default="0"/>
    <Method name="Pyramid">
      <HipRoof size="(width + 0.8, height * 0.9, depth + 0.8)" hip="min(width, depth) / 2"/>
      <Scope name="Ornament" size="(width, height * 0.88, depth)"><Call method="Ornaments.Flag"/></Scope>
    </Method>
    <Method name="Needle">
      <HipRoof size="(width + 0.7, height * 0.55, depth + 0.7)"/>
      <Cone size="height * (0.85, 2.6, 0.85)" sides="8" smooth="false" omit="bottom"/>
      <Scope name="Ornament" move="(0, height * 2.5, 0)" size="(0.14, 1.8, 0.14)" material="@Gold">
        <Box/>
        <Box move="(0, 1.15, 0)" size="(1.1, 0.14, 0.1)"/>
      </Scope>
    </Method>
    <Method name="Tiered">
      <For times="3" index="tier">
        <Frame move="(0, tier * height * 0.62, 0)" size="size * (1 - tier * 0.3, 1, 1 - tier * 0.3)">
          <Box when="tier > 0" size="(width * 0.8, 0, depth * 0.8)" footing="height * 0.5" omit="top bottom"
               material="WallFinish"/>
          <HipRoof size="(width + 1.4, height * (0.6 + tier * tier * 0.2), depth + 1.4)" hip="min(width, depth) / 2"/>
        </Frame>
      </For>
    </Method>
    <Method name="Belfry" description="An open stage under a low roof">
      <Box size="(width + 0.5, 0.4, depth + 0.5)" material="TrimFinish"/>
      <Frame move="(0, 0.4, 0)" size="(width * 0.86, 3.4, depth * 0.86)" material="WallFinish">
        <Box omit="top bottom"/>
        <Scope name="Detail">
          <Sides><Repeat axis="x" every="2.2" inset="(0.3, 0, 0)">
            <Call method="Openings.ArchedPane" move="(0, 0.5, 0)" size="(1.1, 1.8, 0)" material="@Shade"/>
          </Repeat></Sides>
        </Scope>
        <HipRoof at="(0.5, 1, 0.5)" size="(width + 1.2, min(width, depth) * 0.5, depth + 1.2)"
                 hip="min(width, depth) / 2" material="RoofFinish"/>
      </Frame>
    </Method>
    <Method name="Cupola">
      <Box size="(width + 0.4, Parapet + 0.4, depth + 0.4)" material="TrimFinish"/>
      <Call method="Roofs.GreatDome" move="(0, Parapet + 0.4, 0)" size="size * 1.12"/>
    </Method>
    <Method name="Minaret">
      <Box size="(width + 0.7, Parapet + 0.5, depth + 0.7)" material="WallFinish"/>
      <Frame size="(height * 0.6, 7, height * 0.6)" material="WallFinish">
        <Cylinder sides="8" smooth="false" omit="bottom"/>
        <Call method="Roofs.GreatDome" at="(0.5, 1, 0.5)" size="width * (1.4, 1, 1.4)"/>
      </Frame>
    </Method>
    <Method name="Battlements">
      <Frame size="(width + 0.7, Parapet + 1.2, depth + 0.7)" footing="0.5" material="BaseFinish">
        <Box/>
        <Scope name="Detail" at="(0.5, 1, 0.5)" size="(width, 0.8, depth)">
          <Sides><Repeat axis="x" every="1.7">
            <Box size="(width * 0.55, height, 0.4)" anchor="(0.5, 0, 1)" omit="bottom"/>
          </Repeat></Sides>
        </Scope>
        <Scope name="Ornament"><Call method="Ornaments.Flag"><ParameterMapping name="Staff" value="5"/></Call></Scope>
      </Frame>
    </Method>
    <Method name="Turrets" description="A steep roof, with a turret at each corner">
      <HipRoof size="(width + 0.3, height * 0.62, depth + 0.3)" hip="min(width, depth) * 0.42" omit="bottom"/>
      <For times="4" index="corner">
        <Frame at="(corner % 2, 0, floor(corner / 2))" size="(2.8, 1.8, 2.8)">
          <Cylinder sides="8" footing="5" omit="top" material="BaseFinish"/>
          <Cone at="(0.5, 1, 0.5)" size="(3.5, 4.4, 3.5)" sides="8" smooth="false" omit="bottom"/>
        </Frame>
      </For>
    </Method>
  </Class>
</Library>
