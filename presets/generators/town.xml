<?xml version="1.0" encoding="UTF-8"?>
<!-- What a town has besides its buildings and its wall. -->
<Library version="1">
  <Material name="Wheat" colour="#d9b95c"/>
  <Material name="Greens" colour="#6f9a40"/>
  <Material name="Ploughland" colour="#86643f"/>
  <Material name="Hay" colour="#aab556"/>
  <Material name="RedCloth" colour="#b8493c"/>
  <Material name="BlueCloth" colour="#4d729c"/>
  <Material name="GreenCloth" colour="#4f7d55"/>
  <Material name="OchreCloth" colour="#d9a244"/>
  <Material name="PaleCloth" colour="#e6d9b8"/>

  <Class name="Well">
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="BuildMesh">
      <Frame size="(2.4, 1.1, 2.4)" material="@Masonry">
        <Cylinder size="(4.2, 0.4, 4.2)" sides="8" smooth="false" footing="0.6" omit="bottom"/>
        <Cylinder sides="8" smooth="false" omit="bottom"/>
        <Cylinder size="(1.8, 1.12, 1.8)" sides="8" omit="bottom" material="@Glass"/>
        <For times="2" index="post">
          <Box at="(0.06 + 0.88 * post, 0, 0.5)" size="(0.16, 3.3, 0.16)" omit="top bottom" material="@Timber"/>
        </For>
        <GableRoof move="(0, 2.6, 0)" size="(2.9, 0.9, 2.4)" thickness="0.14" material="RoofFinish"/>
      </Frame>
    </Method>
  </Class>

  <Class name="Stall">
    <Method name="BuildMesh">
      <Frame size="(3, 2.4, 2.2)" material="@Timber">
        <Box size="(width - 0.3, 1.1, 0.8)" anchor="(0.5, 0, 1)" footing="0.3" omit="bottom"/>
        <Scope name="Stock">
          <Repeat axis="x" every="0.66" move="(0, 1.1, 0)" size="(width - 0.36, 0.2, 0.74)" anchor="(0.5, 0, 1)">
            <Call method="Wares.Tray" inset="(0.02, 0, 0)" pitch="10"/>
          </Repeat>
          <For times="2" index="sack">
            <Call method="Wares.Sack" at="(0.15 + 0.2 * sack, 0.05, 0.25)" size="(0.56, 0.85, 0.5)"/>
          </For>
        </Scope>
        <For times="2" index="person">
          <Scope name="Figures" when="vary('there') below 0.75" turn="180 * person + 40 * vary('turn') - 20"
                 move="(0.9 - 1.4 * person * vary('along'), 0.18, 1.9 * person - 0.2)" size="(1, 1, 1)">
            <Call method="Folk.Figure"/>
          </Scope>
        </For>
        <For times="4" index="post">
          <Scope name="Post" at="(post % 2, 0, floor(post / 2))" size="(0.12, height + 0.1, 0.12)" footing="0.3">
            <Box omit="top bottom"/>
          </Scope>
        </For>
        <GableRoof at="(0.5, 1, 0.5)" size="(3.5, 0.7, 2.8)" thickness="0.06"
                   material="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @PaleCloth)"/>
      </Frame>
    </Method>
  </Class>

  <Class name="StreetLamp">
    <Method name="BuildMesh">
      <Scope name="Light" size="(0.42, 3.6, 0.42)" footing="0.3" material="@Iron">
        <Call method="WallParts.Lamppost"/>
      </Scope>
      <Light move="(0, 3.2, 0)" colour="colour(@Lamplight)" range="14" candela="60"/>
    </Method>
  </Class>

  <Class name="Signpost">
    <Method name="BuildMesh">
      <Frame size="(0.16, 2.8, 0.16)" material="@Timber">
        <Box footing="0.4" omit="bottom"/>
        <For times="3" index="arm">
          <Box move="(0, 2.45 - 0.3 * arm, 0)" size="(1.1, 0.22, 0.05)" anchor="(0, 0, 0.5)" at="(0.5, 0, 0.5)"
               turn="arm * 115" material="@PaleCloth"/>
        </For>
      </Frame>
    </Method>
  </Class>

  <Class name="Boat" tags="afloat">
    <Method name="BuildMesh">
      <Frame size="(1, 1, 1)" material="@Timber">
        <Prism size="(2, 0.6, 6)" footing="0.4"
               outline="[(0, 0, 3), (0.8, 0, 1.6), (1, 0, -0.6), (0.6, 0, -3), (-0.6, 0, -3), (-1, 0, -0.6),
                         (-0.8, 0, 1.6)]"/>
        <Box move="(0, 0, 0.6)" size="(0.12, 5.4, 0.12)" omit="bottom"/>
        <GableRoof move="(0, 1.3, -0.2)" size="(0.05, 3.9, 3.2)" material="@PaleCloth"/>
      </Frame>
    </Method>
  </Class>

  <Class name="Gate" description="An arch between two of the wall's towers, whose middles are Span apart along X">
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="Span" type="Number" default="12" min="6" max="26" unit="m"/>
    <Property name="Finish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Let name="half" value="max(Span / 2 - 3.2, Span / 4)"/>
      <Let name="face"
           value="[(-half - 2, -1, 0), (-half - 2, 8, 0), (half + 2, 8, 0), (half + 2, -1, 0), (half, -1, 0)]"/>
      <For times="7" index="stone">
        <Append name="face" value="(half * cos(stone * 30), 3.2 + 2.4 * sin(stone * 30), 0)"/>
      </For>
      <Append name="face" value="(-half, -1, 0)"/>
      <Scope name="Arch" material="Finish">
        <Sweep path="[(0, 0, 1.8), (0, 0, -1.8)]" profile="face" caps="true" coursed="true"/>
      </Scope>
      <Scope name="Crest" move="(0, 8, 0)" size="(2 * half + 4, 2, 4.4)"><GableRoof material="RoofFinish"/></Scope>
    </Method>
  </Class>

  <Class name="Field" description="Furrows along Z, draped on the ground, and perhaps a hedge beside them">
    <Property name="Width" type="Number" default="24" min="8" max="70" unit="m"/>
    <Property name="Length" type="Number" default="40" min="8" max="70" unit="m"/>
    <Property name="Crop" type="Number" default="0" min="0" max="127"
              description="Its index among the catalogue's crops"/>
    <Property name="HedgeFinish" type="Material" default="@Privet"/>
    <Property name="CropFinish" type="Material" default="pick(Crop, @Wheat, @Greens, @Ploughland, @Hay)"
              description="In a world, the catalogue's colour for the crop"/>
    <Method name="BuildMesh">
      <Let name="rows" value="[(0, 0, Length / 2)]"/>
      <For times="ceil(Length / 7)" index="step" count="steps">
        <Append name="rows" value="(0, 0, Length * (0.5 - (step + 1) / steps))"/>
      </For>
      <Scope name="Crop" material="CropFinish">
        <Call method="Furrows"><ParameterMapping name="_rows" value="rows"/></Call>
      </Scope>
      <Scope name="Hedgerow" when="random('hedge') > 0.45" move="(Width / 2 + 0.7, 0, 0)" material="HedgeFinish">
        <Sweep path="rows" profile="[(-0.8, -0.3, 0), (-0.5, 1.5, 0), (0.5, 1.6, 0), (0.8, -0.3, 0)]" drape="true"
               caps="true"/>
      </Scope>
    </Method>
    <Method name="Furrows">
      <Parameter name="_rows" type="Points"/>
      <Parameter name="_every" type="Number" default="2.6"/>
      <Parameter name="_ridge" type="Number" default="0.4"/>
      <Let name="section" value="[(-Width / 2, -0.2, 0)]"/>
      <For times="2 * ceil(Width / _every) - 1" index="point" count="points">
        <Append name="section"
                value="(Width * ((point + 1) / (points + 1) - 0.5), point % 2 == 0 ? 0.25 + _ridge : 0.25, 0)"/>
      </For>
      <Append name="section" value="(Width / 2, -0.2, 0)"/>
      <Sweep path="_rows" profile="section" drape="true" caps="true"/>
    </Method>
  </Class>

  <Node type="Gate" name="MudGate">
    <Stage name="Mud">
      <Introduction><Property name="Finish" type="Material" default="@Mud"/></Introduction>
      <Delete><Pointcut expression="->.Crest"/></Delete>
    </Stage>
  </Node>
  <Node type="Gate" name="TimberGate">
    <Stage name="Timber">
      <Introduction><Property name="Finish" type="Material" default="@Timber"/></Introduction>
    </Stage>
  </Node>

  <Lod level="2" class="StreetLamp">
    <Substitute><Pointcut expression="->.Light"><ExtrudeMethod method="WallParts.TwoCuboids"/></Pointcut></Substitute>
  </Lod>
  <Lod level="3" class="StreetLamp">
    <Delete><Pointcut expression="->.Light"/></Delete>
  </Lod>
  <Lod level="3" class="Field">
    <Substitute>
      <Pointcut expression="->.Crop">
        <ExtrudeMethod method="Field.Furrows">
          <ParameterMapping name="_rows" value="rows"/>
          <ParameterMapping name="_every" value="24"/>
          <ParameterMapping name="_ridge" value="0.2"/>
        </ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Stall">
    <Delete><Pointcut expression="->.Stock"/></Delete>
  </Lod>
  <Lod level="physics" class="Stall">
    <Delete><Pointcut expression="->.Stock"/></Delete>
  </Lod>
  <Lod level="3" class="Stall">
    <Delete><Pointcut expression="->.Post"/></Delete>
  </Lod>
  <Lod level="2" class="Field">
    <Substitute>
      <Pointcut expression="->.Crop">
        <ExtrudeMethod method="Field.Furrows">
          <ParameterMapping name="_rows" value="rows"/>
          <ParameterMapping name="_every" value="11"/>
          <ParameterMapping name="_ridge" value="0.1"/>
        </ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
</Library>
