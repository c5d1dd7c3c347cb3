<?xml version="1.0" encoding="UTF-8"?>
<!-- Blueprints. They place the mass of a building and leave empty scopes, into which a style weaves its blocks. -->
<Library version="1">
  <Class name="House" description="Its origin is the middle of its floor, and its door is in the middle of its front">
    <Property name="Width" type="Number" default="8" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="6"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="StepsHeight" type="Number" default="0.3" min="0" max="1.5" unit="m"/>
    <Property name="Resource" type="Number" default="0" min="0" max="2" description="0 wood, 1 iron, 2 stone"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="RoofPitch" type="Number" default="45" min="10" max="65" unit="°"/>
    <Property name="Jetty" type="Number" default="0" min="0" max="0.6" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Constructor/>
    <Method name="BuildMesh">
      <Frame size="(Width, Storeys * (StoreyHeight + 0.25 * random('storey height')), Depth)" material="WallFinish">
        <Call method="Body"/>
        <!-- The ridge runs along the frame's X, so a house that shows its gable to the street turns the frame. -->
        <Let name="gabled" value="Depth > Width * (0.85 + 0.7 * random('ridge'))"/>
        <Let name="jetty" value="Resource == 0 and Storeys > 1 ? Jetty : 0"/>
        <Let name="span" value="gabled ? Width : Depth + jetty"/>
        <Let name="rise" value="span / 2 * tan(RoofPitch - 5 * random('pitch'))"/>
        <Scope name="Roof" move="(0, height, jetty / 2)" size="(gabled ? Depth + jetty : Width, rise, span)"
               turn="gabled ? 90 : 0">
          <Scope name="Covering"/>
          <Scope name="Chimney" when="random('chimney') > 0.25" size="(0.8, rise * 0.5 + 0.9, 0.8)"
                 at="(0.2 + 0.6 * random('chimney place'), 0.55, 0.38)" material="@Masonry"/>
        </Scope>
      </Frame>
    </Method>
    <Method name="Body">
      <Scope name="Foundation" size="(width + 0.04, 0.25, depth + 0.16)" footing="Footing" material="@Masonry">
        <Box omit="bottom"/>
      </Scope>
      <Scope name="Steps" side="front" material="@Masonry">
        <For times="ceil(StepsHeight / 0.3)" index="step" count="steps">
          <Box move="(0, -step * StepsHeight / steps, 0)" size="(1.7, 0, (step + 1) * 0.95 / max(steps, 2))"
               anchor="(0.5, 0, 0)" footing="StepsHeight + 0.3" omit="back bottom"/>
        </For>
      </Scope>
      <Repeat axis="y" every="height / Storeys" index="storey">
        <Let name="timbered" value="Resource == 0 and Jetty > 0 and Storeys > 1"/>
        <Scope name="Storey" size="(width, height, depth + (timbered and storey > 0 ? Jetty : 0))" anchor="(0.5, 0, 0)">
          <Let name="stoneBase" value="timbered and storey == 0 and random('stone base') > 0.5"/>
          <Scope name="Walls" material="stoneBase ? @Masonry : WallFinish">
            <Box omit="top bottom"/>
            <Rectangle when="timbered and storey == 1" side="bottom"/>
          </Scope>
          <Sides index="side">
            <Scope name="Facade" when="not (side == 1 and JoinedRight or side == 3 and JoinedLeft)">
              <Let name="bays" value="side == 0 ? (width > 11 ? 5 : width > 5.9 ? 3 : 1) : max(1, round(width / 3.2))"/>
              <Scope name="Framing" when="not stoneBase"/>
              <Repeat axis="x" every="width / bays" index="bay">
                <Let name="isDoor" value="storey == 0 and side == 0 and bay == floor(bays / 2)"/>
                <Scope name="Door" when="isDoor" size="(1.15, 2.15, 0)" material="DoorFinish"/>
                <Scope name="Window" when="not isDoor and (side == 0 or vary('blind') > 0.25)" move="(0, 1.05, 0)"
                       size="(min(0.95, width * 0.42), min(height - 1.75, 1.9), 0)" material="@Glass"/>
              </Repeat>
            </Scope>
          </Sides>
        </Scope>
      </Repeat>
    </Method>
  </Class>

  <Class name="Hall" description="A tall house behind a tower that holds its door">
    <Property name="Width" type="Number" default="12" min="7" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="24" min="14" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Property name="Resource" type="Number" default="0" min="0" max="2"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="BuildMesh">
      <Call method="House.BuildMesh" as="Nave" move="(0, 0, -1.5)">
        <ParameterMapping name="Depth" value="Depth - 3"/>
        <ParameterMapping name="StoreyHeight" value="3.8"/>
        <ParameterMapping name="Jetty" value="0"/>
      </Call>
      <Let name="breadth" value="Width * 0.3 + 1.8"/>
      <Scope name="Tower" move="(0, 0, (Depth - breadth) / 2)" size="(breadth, Storeys * 4 + Width * 0.9, breadth)"
             material="WallFinish">
        <Call method="House.Body">
          <ParameterMapping name="Storeys" value="round(height / 3.8)"/>
          <ParameterMapping name="Jetty" value="0"/>
        </Call>
        <Scope name="Spire" at="(0.5, 1, 0.5)" size="(width + 0.8, width * 1.9, depth + 0.8)" material="RoofFinish"/>
      </Scope>
    </Method>
  </Class>

  <Class name="Keep" description="A great tower with a turret at each corner, behind a low wing that holds its door">
    <Property name="Width" type="Number" default="12" min="7" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="22" min="14" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="BuildMesh">
      <Let name="side" value="min(Width, Depth * 0.6)"/>
      <Call method="House.BuildMesh" as="Wing" move="(0, 0, side / 2)">
        <ParameterMapping name="Width" value="Width - 1.5"/>
        <ParameterMapping name="Depth" value="Depth - side"/>
        <ParameterMapping name="Storeys" value="max(1, Storeys - 1)"/>
        <ParameterMapping name="Jetty" value="0"/>
      </Call>
      <Scope name="Tower" move="(0, 0, (side - Depth) / 2)" size="(Width - 1, Storeys * 4 + side, side - 0.5)"
             material="@Masonry">
        <Call method="House.Body">
          <ParameterMapping name="Storeys" value="round(height / 5)"/>
          <ParameterMapping name="WallFinish" value="@Masonry"/>
          <ParameterMapping name="Resource" value="2"/>
          <ParameterMapping name="Jetty" value="0"/>
        </Call>
        <HipRoof at="(0.5, 1, 0.5)" size="(width + 0.3, depth * 0.45, depth + 0.3)" hip="depth / 2" material="RoofFinish"/>
        <For times="4" index="corner">
          <Scope name="Turret" at="(corner % 2, 0.62, floor(corner / 2))" size="(2.6, height * 0.38 + 2.2, 2.6)">
            <Cylinder sides="8"/>
            <Scope name="Spire" at="(0.5, 1, 0.5)" size="(width + 0.5, width * 1.5, depth + 0.5)" material="RoofFinish"/>
          </Scope>
        </For>
      </Scope>
    </Method>
  </Class>

  <!-- Trim goes first, then the openings. The roof's shape and the colours stay to the last. -->
  <Lod level="1" class="House, Hall, Keep">
    <Delete><Pointcut expression="->.Framing"/></Delete>
    <Delete><Pointcut expression="->.Steps"/></Delete>
    <Delete><Pointcut expression="->.Ornament"/></Delete>
    <Substitute>
      <Pointcut expression="->.Window"><ExtrudeMethod method="Plain.Panel"/></Pointcut>
      <Pointcut expression="->.Door"><ExtrudeMethod method="Plain.Panel" move="(0, 0, 0.05)"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="House, Hall, Keep">
    <Substitute>
      <Pointcut expression="->.Body"><ExtrudeMethod method="Plain.Walls" footing="Footing"/></Pointcut>
      <Pointcut expression="->.Slabs"><ExtrudeMethod method="Roofs.Slopes"/></Pointcut>
    </Substitute>
    <Delete><Pointcut expression="->.Chimney"/></Delete>
    <Delete><Pointcut expression="->.Eaves"/></Delete>
  </Lod>
  <Lod level="physics" class="House, Hall, Keep">
    <Substitute>
      <Pointcut expression="->.Body"><ExtrudeMethod method="Plain.Cuboid" footing="Footing"/></Pointcut>
    </Substitute>
    <Delete><Pointcut expression="->.Chimney"/></Delete>
    <Delete><Pointcut expression="->.Ornament"/></Delete>
  </Lod>
</Library>
