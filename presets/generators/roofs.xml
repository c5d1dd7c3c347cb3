<?xml version="1.0" encoding="UTF-8"?>
<!--
Blocks for roofs and towers. Each covers the polygon of the scope that it is woven into. What lies in an Ornament goes
at level 1, and what lies in a Detail at level 2.
-->
<Library version="1">
  <Class name="Roofs">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DomeFinish" type="Material" default="RoofFinish"/>

    <Method name="Gable"><Call method="Roofing.Pitched"/></Method>

    <Method name="Hip">
      <Call method="Roofing.Pitched"><ParameterMapping name="_form" value="hip"/></Call>
    </Method>

    <Method name="Horned" description="A gable roof, for a style whose Ridges have Horns">
      <Call method="Gable"/>
    </Method>

    <Method name="Terrace" description="A flat roof inside a parapet"><Call method="Roofing.Flat"/></Method>

    <Method name="Loft"><Call method="Roofing.Loft"/></Method>

    <Method name="Dormers">
      <Faces kind="slope" when="height above 2.4">
        <Let name="sine" value="length(facing() * (1, 0, 1))"/>
        <Let name="grade" value="sine / facing().y"/>
        <Repeat axis="x" every="3.8" when="sine above 0.55">
          <Slot move="(0, grade above 2 ? 0.7 : 1.3, 0)" size="(1.7, 2 / sine, 0)" clearance="0.2">
            <Polygon upright="true" size="(1.35, 1.35, 2 / grade + 0.1)" anchor="(0.5, 0, 1)" material="WallFinish">
              <Call method="Dormer" when="not covered((0, 1, depth / 2 + 0.3))"/>
            </Polygon>
          </Slot>
        </Repeat>
      </Faces>
    </Method>

    <Method name="Dormer">
      <Fill facing="left right" tint="(0.85, 0.85, 0.85)"/>
      <Faces facing="front">
        <Wall><Scope name="Window" move="(0, 0.35, 0)" size="(0.75, 0.8, 0)" material="@Glass"/></Wall>
      </Faces>
      <Frame at="(0.5, 1, 0.5)" size="(depth, 0.55, width)" turn="90">
        <GableRoof omit="front back right bottom"/>
        <GableRoof size="(width + 0.4, 0.71, depth + 0.4)" anchor="(0.5, 1, 0.5)" thickness="0.1"
                   material="RoofFinish"/>
      </Frame>
    </Method>

    <Method name="Stack">
      <Box omit="bottom"/>
      <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(width + 0.16, 0.14, depth + 0.16)">
        <Box/>
        <Lathe at="(0.5, 1, 0.5)" size="(0.38, 0.42, 0.38)" profile="[(1, 0, 0), (0.75, 0.8, 0), (0.9, 1, 0)]" sides="6"
               smooth="false" omit="bottom" material="@Terracotta"/>
        <Socket name="Smoke" move="(0, 0.56, 0)"/>
      </Scope>
    </Method>

    <Method name="Dome" description="On some roofs, a dome; on others, an awning">
      <Let name="girth" value="min(min(width, depth) * 0.75, 9)"/>
      <Let name="reach" value="girth * 0.42"/>
      <Choose label="rooftop" when="inside((reach, 0, reach)) and inside((-reach, 0, reach))
                                    and inside((reach, 0, -reach)) and inside((-reach, 0, -reach))">
        <Option weight="0.7"><Call method="GreatDome" size="(1, 1, 1) * girth"/></Option>
        <Option weight="3">
          <Scope name="Canopy" when="girth above 4.5" move="(-0.5, 0, -0.5)" size="(2.8, 2.2, 2.4)"
                 material="TrimFinish">
            <Rectangle side="top" both="true" material="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @PaleCloth)"/>
            <Scope name="Detail">
              <For times="4" index="post">
                <Box at="(post % 2, 0, floor(post / 2))" size="(0.08, height, 0.08)" omit="top bottom"/>
              </For>
            </Scope>
          </Scope>
        </Option>
        <Option weight="3"/>
      </Choose>
    </Method>

    <Method name="GreatDome">
      <Scope name="Vault" size="min(width, depth) * (0.86, 0.72, 0.86)" material="DomeFinish">
        <Scope name="Cupola">
          <Lathe sides="18" omit="bottom" profile="[(0.96, 0, 0), (1, 0.22, 0), (0.93, 0.48, 0), (0.72, 0.72, 0),
                                                    (0.38, 0.9, 0), (0, 1, 0)]"/>
        </Scope>
        <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(0.3, width * 0.2, 0.3)" footing="0.1" material="@Gold">
          <Cone sides="5" omit="bottom"/>
        </Scope>
      </Scope>
    </Method>

    <Method name="CoarseDome">
      <Lathe size="size * (1.08, 1, 1.08)" sides="6" omit="bottom"
             profile="[(1, 0, 0), (0.86, 0.62, 0), (0, 1.02, 0)]"/>
    </Method>

    <!-- The LOD rules of format 1's blueprints name these two. -->
    <Method name="Lid"><Rectangle side="top"/></Method>
    <Method name="Slopes"><GableRoof omit="left right bottom"/></Method>
  </Class>

  <Class name="Spires" description="What crowns a tower. The frame is as tall as it is wide.">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>

    <Method name="Pyramid">
      <Roof form="hip" slope="60" rise="9" overhang="0.4" thickness="0.3">
        <Scope name="Roof" material="RoofFinish"><Fill kind="slope top"/></Scope>
        <Scope name="Eaves" material="TrimFinish"><Fill kind="eave soffit"/></Scope>
        <Fill kind="gable party parapet" material="WallFinish"/>
        <Faces kind="summit"><Scope name="Ornament"><Call method="Ornaments.Flag"/></Scope></Faces>
      </Roof>
    </Method>

    <Method name="Needle">
      <Frame material="RoofFinish">
        <Loft sections="[(1, -0.03, 0), (1.14, -0.03, 0), (0.55, 0.45, 0)]"/>
        <Cone size="height * (0.92, 2.7, 0.92)" sides="8" turn="22.5" smooth="false" omit="bottom"/>
      </Frame>
      <Scope name="Ornament" move="(0, height * 2.6, 0)" size="(0.14, 2.2, 0.14)" material="@Gold">
        <Box/>
        <Box move="(0, 1.45, 0)" size="(1.1, 0.14, 0.1)"/>
      </Scope>
    </Method>

    <Method name="Tiered" description="Three roofs whose eaves turn up">
      <Let name="rise" value="height * 0.6"/>
      <For times="3" index="tier">
        <Offset by="-tier * height * 0.14" move="(0, tier * rise, 0)">
          <Fill when="tier above 0" kind="wall" size="(width, 0, depth)" footing="rise * 0.8" material="WallFinish"/>
          <Scope name="Tier" size="(width, height * (tier is 2 ? 1 : 0.42), depth)" material="RoofFinish">
            <Let name="flare" value="1 + 1.9 / width"/>
            <Loft sections="[(1, 0, 0), (flare, -0.04, 0.55), (0.9, 0.3, 0.08), (tier is 2 ? 0 : 0.5, 1, 0)]"/>
          </Scope>
        </Offset>
      </For>
    </Method>

    <Method name="Belfry" description="An open stage under a low roof">
      <Offset yard="0.2" street="0.2" size="(width, 0.3, depth)" material="TrimFinish"><Fill/></Offset>
      <Offset by="-0.15" move="(0, 0.3, 0)" size="(width, clamp(height * 0.6, 2.4, 4.5), depth)" material="WallFinish">
        <Faces kind="wall">
          <Wall>
            <Repeat axis="x" every="2.2" inset="(0.25, 0, 0)" when="width above 1.2">
              <Scope name="Detail" move="(0, 0.5, 0)" size="(width * 0.58, height - 1, 0)">
                <Opening form="arched" reveal="0.4"><Fill material="@Shade"/></Opening>
              </Scope>
            </Repeat>
          </Wall>
        </Faces>
        <Roof at="(0.5, 1, 0.5)" form="hip" slope="32" overhang="0.55" thickness="0.2">
          <Scope name="Roof" material="RoofFinish"><Fill kind="slope top"/></Scope>
          <Scope name="Eaves" material="TrimFinish"><Fill kind="eave soffit"/></Scope>
          <Fill kind="gable party parapet"/>
        </Roof>
      </Offset>
    </Method>

    <Method name="Cupola">
      <Offset yard="0.2" street="0.2" size="(width, 0.5, depth)" material="WallFinish"><Fill/></Offset>
      <Call method="Roofs.GreatDome" move="(0, 0.5, 0)" size="size * 1.08"/>
    </Method>

    <Method name="Minaret">
      <Offset yard="0.35" street="0.35" size="(width, 1, depth)" material="WallFinish"><Fill/></Offset>
      <Frame size="height * (0.6, 1.7, 0.6)" material="WallFinish">
        <Lathe profile="[(1, 0, 0), (0.92, 0.6, 0), (1.4, 0.66, 0), (1.4, 0.74, 0), (0.75, 0.74, 0), (0.75, 1, 0)]"
               sides="8" smooth="false" omit="top bottom"/>
        <Call method="Roofs.GreatDome" at="(0.5, 1, 0.5)" size="width * (1.1, 1, 1.1)"/>
      </Frame>
    </Method>

    <Method name="Battlements">
      <Call method="Roofing.Battlements"/>
      <Scope name="Ornament" when="width above 9" size="(width, 0, depth)">
        <Call method="Ornaments.Flag"><ParameterMapping name="Staff" value="5"/></Call>
      </Scope>
    </Method>

    <Method name="Turrets" description="A steep roof. On a great tower it stands behind battlements and turrets.">
      <If test="height above 9.5">
        <Call method="Roofing.Battlements"/>
        <Faces kind="wall" size="(width, 2.4, depth)">
          <Frame at="(0, 0, 0)" size="(2.8, height, 2.8)">
            <Lathe footing="3.6" profile="[(0, 0, 0), (1, 0.3, 0), (1, 1, 0)]" sides="6" smooth="false"
                   omit="top bottom"
                   material="WallFinish" tint="(0.92, 0.92, 0.92)"/>
            <Cone at="(0.5, 1, 0.5)" size="(3.5, 4.2, 3.5)" sides="6" smooth="false" material="RoofFinish"/>
          </Frame>
        </Faces>
      </If>
      <Offset by="height above 9.5 ? -1.9 : 0" move="(0, height above 9.5 ? 0.8 : 0, 0)">
        <Call method="Pyramid"/>
      </Offset>
    </Method>
  </Class>
</Library>
