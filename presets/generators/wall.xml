<?xml version="1.0" encoding="UTF-8"?>
<!-- The wall of the aspect paper: a class that holds only a polyline, and stages that make walls of it. -->
<Library version="1">
  <Material name="Mud" colour="#d2a672" pattern="plaster"/>
  <Material name="Privet" colour="#5c8a42" pattern="litter"/>

  <Node type="ProceduralWall" name="LampWall" drawn="true">
    <Stage name="Profile">
      <Introduction>
        <Property name="Height" type="Number" default="2.4" min="0.5" max="8" unit="m"/>
        <Property name="Thickness" type="Number" default="0.6" min="0.2" max="3" unit="m"/>
        <Property name="Profile" type="Points"
                  default="[(-0.3, 0, 0), (-0.3, 0.9, 0), (-0.22, 1, 0), (-0.22, 2.6, 0), (-0.3, 2.66, 0),
                            (-0.3, 2.8, 0), (0, 2.9, 0), (0.3, 2.8, 0), (0.3, 2.66, 0), (0.22, 2.6, 0),
                            (0.22, 1, 0), (0.3, 0.9, 0), (0.3, 0, 0)]"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh">
          <ExtrudeMethod method="WallLayout.Run">
            <ParameterMapping name="_path"><Var name="_path" scope="args"/></ParameterMapping>
          </ExtrudeMethod>
        </Execution>
      </After>
    </Stage>
    <Stage name="Extrusion">
      <After>
        <Pointcut expression="->.Extrusion">
          <ExtrudeMethod method="ProfileExtrusion.Extrude">
            <ParameterMapping name="_fit" value="true"/>
          </ExtrudeMethod>
        </Pointcut>
      </After>
    </Stage>
    <Stage name="Poles">
      <Introduction>
        <Property name="PoleRadius" type="Number" default="0.45" min="0.1" max="2" unit="m"/>
      </Introduction>
      <Before>
        <Pointcut expression="->.Segment">
          <ExtrudeMethod method="WallParts.Pole" at="(0, 0, 0.5)" size="(2 * PoleRadius, Height + 0.1, 2 * PoleRadius)"
                         ground="stand" footing="0.5"/>
        </Pointcut>
      </Before>
      <!-- The next segment draws the pole that the two share. -->
      <After>
        <Pointcut expression="->.Segment">
          <ExtrudeMethod method="WallParts.Pole" when="endsOpen" at="(1, 0, 0.5)"
                         size="(2 * PoleRadius, Height + 0.1, 2 * PoleRadius)" ground="stand" footing="0.5"/>
        </Pointcut>
      </After>
    </Stage>
    <Stage name="Lampposts">
      <After>
        <Pointcut expression="->.Segment">
          <ExtrudeMethod method="WallParts.Lampposts"/>
        </Pointcut>
      </After>
    </Stage>
    <Lod level="1">
      <Substitute>
        <Pointcut expression="->.Pole"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
      <Substitute>
        <Pointcut expression="->.Lamppost"><ExtrudeMethod method="WallParts.TwoCuboids"/></Pointcut>
      </Substitute>
      <Substitute>
        <Pointcut expression="ClassScope(ProceduralWall).MethodScope(BuildMesh).->.Extrude">
          <ExtrudeMethod method="ClassScope(Rectangle3D).ConsScope"/>
        </Pointcut>
      </Substitute>
    </Lod>
    <Lod level="2">
      <Substitute>
        <Pointcut expression="ClassScope(ProceduralWall).MethodScope(BuildMesh).->.(Pole|[Extrusion]*|Pole)">
          <ExtrudeMethod method="ClassScope(Rectangle3D).ConsScope" footing="0.5"/>
        </Pointcut>
      </Substitute>
      <Delete><Pointcut expression="->.Lampposts"/></Delete>
    </Lod>
    <Lod level="physics">
      <Substitute>
        <Pointcut expression="->.Extrude"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
      <Substitute>
        <Pointcut expression="->.Pole"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
      <Delete><Pointcut expression="->.Lampposts"/></Delete>
    </Lod>
  </Node>

  <Node type="ProceduralWall" name="TownWall" drawn="true">
    <Stage name="Curtain">
      <Introduction>
        <Property name="Height" type="Number" default="6" min="3" max="12" unit="m"/>
        <Property name="Thickness" type="Number" default="2" min="1" max="4" unit="m"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh">
          <ExtrudeMethod method="WallLayout.Run">
            <ParameterMapping name="_path"><Var name="_path" scope="args"/></ParameterMapping>
            <ParameterMapping name="_piece" value="9"/>
          </ExtrudeMethod>
        </Execution>
      </After>
    </Stage>
    <Stage name="Towers">
      <After>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="WallParts.Curtain"/></Pointcut>
      </After>
      <Before>
        <Pointcut expression="->.Segment">
          <ExtrudeMethod method="WallParts.Tower" at="(0, 0, 0.5)" size="(5.6, Height + 3.5, 5.6)" ground="stand"/>
          <ExtrudeMethod method="WallParts.Tower" when="endsOpen" at="(1, 0, 0.5)" size="(5.6, Height + 3.5, 5.6)"
                         ground="stand"/>
        </Pointcut>
      </Before>
    </Stage>
    <Lod level="1">
      <Delete><Pointcut expression="->.Merlons"/></Delete>
    </Lod>
    <Lod level="2">
      <Substitute>
        <Pointcut expression="->.Tower"><ExtrudeMethod method="WallParts.PlainTower"/></Pointcut>
      </Substitute>
    </Lod>
  </Node>

  <Node type="ProceduralWall" name="Palisade" drawn="true">
    <Stage name="Curtain">
      <Introduction>
        <Property name="Height" type="Number" default="5" min="3" max="12" unit="m"/>
        <Property name="Thickness" type="Number" default="0.45" min="0.3" max="4" unit="m"/>
        <Property name="Finish" type="Material" default="@Timber"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh"><ExtrudeMethod method="WallLayout.Rampart"/></Execution>
      </After>
    </Stage>
    <Stage name="Stakes">
      <After>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="WallParts.Stakes"/></Pointcut>
        <Pointcut expression="->.Corner"><ExtrudeMethod method="WallParts.Watchtower"/></Pointcut>
      </After>
    </Stage>
  </Node>

  <Node type="ProceduralWall" name="MudWall" drawn="true">
    <Stage name="Curtain">
      <Introduction>
        <Property name="Height" type="Number" default="6" min="3" max="12" unit="m"/>
        <Property name="Thickness" type="Number" default="2" min="0.3" max="4" unit="m"/>
        <Property name="Finish" type="Material" default="@Mud"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh"><ExtrudeMethod method="WallLayout.Rampart"/></Execution>
      </After>
    </Stage>
    <Stage name="Bastions">
      <After>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="WallParts.Curtain"/></Pointcut>
        <Pointcut expression="->.Corner"><ExtrudeMethod method="WallParts.Bastion"/></Pointcut>
      </After>
    </Stage>
  </Node>

  <Lod level="1" class="Palisade, MudWall">
    <Substitute><Pointcut expression="->.Stakes"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut></Substitute>
  </Lod>

  <Node type="ProceduralWall" name="Fence" drawn="true">
    <Stage name="Run">
      <Introduction>
        <Property name="Height" type="Number" default="1.2" min="0.5" max="4" unit="m"/>
        <Property name="Thickness" type="Number" default="0.14" min="0.1" max="3" unit="m"/>
        <Property name="Finish" type="Material" default="@Timber"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh">
          <ExtrudeMethod method="WallLayout.Run">
            <ParameterMapping name="_path"><Var name="_path" scope="args"/></ParameterMapping>
            <ParameterMapping name="_piece" value="2.5"/>
          </ExtrudeMethod>
        </Execution>
      </After>
    </Stage>
    <Stage name="Rails">
      <After>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="WallParts.Rails"/></Pointcut>
      </After>
    </Stage>
    <Lod level="1">
      <Substitute>
        <Pointcut expression="->.Rail"><ExtrudeMethod method="Rectangle3D..ctor"/></Pointcut>
      </Substitute>
    </Lod>
    <Lod level="2">
      <Substitute>
        <Pointcut expression="->.([Extrusion]*)"><ExtrudeMethod method="Rectangle3D..ctor"
                  inset="(0, height / 4, 0)"/></Pointcut>
      </Substitute>
    </Lod>
    <Lod level="physics">
      <Substitute>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
    </Lod>
  </Node>

  <Node type="ProceduralWall" name="Hedge" drawn="true">
    <Stage name="Run">
      <Introduction>
        <Property name="Height" type="Number" default="1.7" min="0.5" max="4" unit="m"/>
        <Property name="Thickness" type="Number" default="1.3" min="0.1" max="3" unit="m"/>
        <Property name="Finish" type="Material" default="@Privet"/>
      </Introduction>
      <After>
        <Execution methodName="BuildMesh">
          <ExtrudeMethod method="WallLayout.Run">
            <ParameterMapping name="_path"><Var name="_path" scope="args"/></ParameterMapping>
            <ParameterMapping name="_piece" value="1.6"/>
          </ExtrudeMethod>
        </Execution>
      </After>
    </Stage>
    <Stage name="Bush">
      <After>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="WallParts.Bush"/></Pointcut>
      </After>
    </Stage>
    <Lod level="1">
      <Substitute>
        <Pointcut expression="->.Bush"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
    </Lod>
    <Lod level="2">
      <Substitute>
        <Pointcut expression="->.([Extrusion]*)"><ExtrudeMethod method="Plain.Cuboid" footing="0.6"/></Pointcut>
      </Substitute>
    </Lod>
    <Lod level="physics">
      <Substitute>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="Plain.Cuboid"/></Pointcut>
      </Substitute>
    </Lod>
  </Node>

  <Class name="ProceduralWall">
    <Property name="PolyLine" type="Points" default="[(-16, 0, -4), (-3, 0, 3), (9, 0, -2), (18, 0, 4)]"/>
    <Constructor>
      <Scope name="LoadData"/>
    </Constructor>
    <Method name="BuildMesh">
      <Parameter name="_path" type="List&lt;Point3Df&gt;" default="PolyLine"/>
      <Parameter name="_rm" type="Mesh"/>
    </Method>
  </Class>

  <Class name="ProfileExtrusion">
    <Property name="Profile" type="Points" default="[(-0.3, 0, 0), (-0.3, 2, 0), (0.3, 2, 0), (0.3, 0, 0)]"/>
    <Method name="Extrude" description="Carries the profile along a path; by default, across the frame">
      <Parameter name="_path" type="Points" default="[(-width / 2, 0, 0), (width / 2, 0, 0)]"/>
      <Parameter name="_rm" type="Mesh"/>
      <Parameter name="_fit" type="Boolean" default="false"/>
      <Sweep path="_path" profile="Profile" fit="_fit" caps="not _fit"/>
    </Method>
  </Class>

  <Class name="DataLoader">
    <Method name="LoadProfile" description="Gives a list the outline of a coped garden wall">
      <Parameter name="_profile" type="Points"/>
      <Set name="_profile" value="[(-0.25, 0, 0), (-0.25, 1.8, 0), (-0.35, 1.85, 0), (0, 2.1, 0), (0.35, 1.85, 0),
                                   (0.25, 1.8, 0), (0.25, 0, 0)]"/>
    </Method>
    <Method name="CollapsePolylineSegments" description="Joins segments shorter than a length to their neighbours">
      <Parameter name="path" type="Points"/>
      <Parameter name="shortest" type="Number" default="2"/>
      <Let name="kept" value="[path[0]]"/>
      <For times="count(path) - 1" index="step" count="steps">
        <Let name="point" value="path[step + 1]"/>
        <Let name="room" value="min(length(point - kept[count(kept) - 1]), length(point - path[steps]))"/>
        <If test="step == steps - 1 or room >= shortest">
          <Append name="kept" value="point"/>
        </If>
      </For>
      <Set name="path" value="kept"/>
    </Method>
  </Class>

  <Class name="WallLayout">
    <Property name="PolyLine" type="Points"/>
    <Property name="Height" type="Number" default="2.4"/>
    <Property name="Thickness" type="Number" default="0.6"/>
    <Property name="Finish" type="Material" default="@Masonry"/>
    <Method name="Rampart" description="A run in long pieces, with a Corner at each point">
      <Call method="Run">
        <ParameterMapping name="_path" value="PolyLine"/>
        <ParameterMapping name="_piece" value="9"/>
      </Call>
      <For times="count(PolyLine)" index="point" material="Finish">
        <Scope name="Corner" move="PolyLine[point]" size="(4.6, Height + 3, 4.6)" ground="stand"/>
      </For>
    </Method>
    <Method name="Run" description="A Segment for each side of the path, cut into pieces that follow the ground">
      <Parameter name="_path" type="Points"/>
      <Parameter name="_piece" type="Number" default="4"/>
      <Segments path="_path" index="segment" count="segments" material="Finish">
        <Let name="endsOpen" value="segment == segments - 1 and _path[0] != _path[segments]"/>
        <Scope name="Segment" size="(width, Height, Thickness)">
          <Repeat axis="x" every="_piece">
            <Scope name="Extrusion" ground="follow" footing="0.5"/>
          </Repeat>
        </Scope>
      </Segments>
    </Method>
  </Class>

  <Class name="WallParts">
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="Pole">
      <Cylinder sides="12" omit="bottom"/>
    </Method>
    <Method name="Lampposts" description="A lamppost on top of the frame every 10 m">
      <Along path="[(-width / 2, 0, 0), (width / 2, 0, 0)]" every="10">
        <Frame ground="stand">
          <Call method="Lamppost" at="(0.5, 1, 0.5)" size="(0.36, 2.2, 0.36)" footing="0.3" material="@Iron"/>
        </Frame>
      </Along>
    </Method>
    <Method name="Lamppost">
      <Split axis="y">
        <Part length="0.55">
          <Cylinder size="(width * 0.6, height, depth * 0.6)" sides="8" taper="0.5" omit="bottom"/>
        </Part>
        <Part><Cylinder size="(0.08, height, 0.08)" sides="8" omit="top bottom"/></Part>
        <Part length="0.4">
          <Cylinder size="(width * 0.6, height, depth * 0.6)" sides="6" taper="1.5" smooth="false"
                    material="@Lamplight"/>
        </Part>
        <Part length="0.22"><Cone size="(width * 1.2, height, depth * 1.2)" sides="6" smooth="false"/></Part>
      </Split>
    </Method>
    <Method name="TwoCuboids">
      <Box size="(0.1, height - 0.55, 0.1)" omit="top bottom"/>
      <Box size="(width * 0.8, 0.55, depth * 0.8)" anchor="(0.5, 1, 0.5)" material="@Lamplight"/>
    </Method>
    <Method name="Rails" description="One bay of a post-and-rail fence">
      <Box at="(0, 0, 0.5)" size="(depth, height, depth)" omit="bottom"/>
      <Box at="(1, 0, 0.5)" size="(depth * 0.9, height - 0.01, depth * 0.9)" omit="bottom"/>
      <For times="2" index="rail">
        <Scope name="Rail" at="(0.5, 0.55 + 0.28 * rail, 0.5)" size="(width, 0.14, depth * 0.4)">
          <Box omit="left right"/>
        </Scope>
      </For>
    </Method>
    <Method name="Bush" description="One plant of a hedge">
      <Box size="size * (1, 0.72, 0.8)" omit="bottom"/>
      <Dome move="(0, height * 0.3, 0)" size="size * (1.5, 0.66 + 0.14 * vary('height'), 1.05 + 0.2 * vary('girth'))"
            turn="30 * vary('turn') - 15" sides="7" rings="3" smooth="false" omit="bottom"/>
    </Method>
    <Method name="Curtain">
      <Box omit="left right bottom" footing="0.6"/>
      <Scope name="Merlons" at="(0.5, 1, 0.5)" size="(width, 0.9, depth)">
        <Repeat axis="x" every="2.2">
          <Box size="(width * 0.55, height, 0.45)" anchor="(0.5, 0, 0)" omit="bottom"/>
          <Box size="(width * 0.55, height, 0.45)" anchor="(0.5, 0, 1)" omit="bottom"/>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Tower">
      <Cylinder sides="12" taper="0.92" footing="2" omit="top bottom"/>
      <Cylinder size="(width * 1.04, 1.5, depth * 1.04)" anchor="(0.5, 1, 0.5)" sides="12" omit="top"/>
      <Cone at="(0.5, 1, 0.5)" size="(width * 1.22, 4.6, depth * 1.22)" sides="12" material="RoofFinish"/>
    </Method>
    <Method name="Stakes">
      <Repeat axis="x" every="0.5">
        <Frame size="(width * 1.15, height - 0.6 * vary('height'), depth * 1.3)">
          <Cylinder sides="4" smooth="false" omit="top bottom"/>
          <Cone at="(0.5, 1, 0.5)" size="(width, 0.6, depth)" sides="4" smooth="false" omit="bottom"/>
        </Frame>
      </Repeat>
    </Method>
    <Method name="Watchtower">
      <Box size="size * (0.85, 1, 0.85)" footing="2" omit="top bottom"/>
      <Box size="(width + 0.3, 2.2, depth + 0.3)" anchor="(0.5, 1, 0.5)" omit="top"/>
      <HipRoof at="(0.5, 1, 0.5)" size="(width + 1.4, 3.4, depth + 1.4)" material="RoofFinish"/>
    </Method>
    <Method name="Bastion">
      <Cylinder size="size * (1.5, 1, 1.5)" sides="4" taper="0.8" turn="45" smooth="false" footing="2" omit="bottom"/>
      <Scope name="Merlons" at="(0.5, 1, 0.5)" size="(width * 0.66, 0.9, depth * 0.66)">
        <For times="4" index="corner">
          <Box at="(corner % 2, 0, floor(corner / 2))" size="(0.8, height, 0.8)" omit="bottom"/>
        </For>
      </Scope>
    </Method>
    <Method name="PlainTower">
      <Cylinder sides="6" footing="2" omit="top bottom"/>
      <Cone at="(0.5, 1, 0.5)" size="(width * 1.25, 4.6, depth * 1.25)" sides="6" omit="bottom" material="RoofFinish"/>
    </Method>
  </Class>
</Library>
