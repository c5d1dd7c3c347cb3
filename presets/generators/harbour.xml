<?xml version="1.0" encoding="UTF-8"?>
<!-- What a waterfront has. A ship lies along Z, with its origin on the water. -->
<Library version="1">
  <Material name="QuayStone" colour="#b5a88f" pattern="masonry"/>
  <Material name="Tar" colour="#4a3a2c" pattern="planks"/>
  <Material name="Decking" colour="#a88760" pattern="planks"/>
  <Material name="HullPaint" colour="#2f4a66"/>
  <Material name="CranePaint" colour="#c9892b"/>

  <Class name="Quay" description="A paved bank with a stone face. The water lies to the left of its line.">
    <Property name="PolyLine" type="Points" default="[(-12, 2, 0), (12, 2, 0)]"/>
    <Property name="Width" type="Number" default="9" min="1" max="20" unit="m"/>
    <Property name="Footing" type="Number" default="4" min="0" max="14" unit="m"/>
    <Method name="BuildMesh">
      <Let name="half" value="Width / 2"/>
      <Scope name="Bank" material="@QuayStone">
        <Sweep path="PolyLine"
               profile="[(-half - 0.5, -Footing, 0), (-half, -0.02, 0), (half, -0.02, 0), (half, -Footing, 0)]"/>
      </Scope>
      <Scope name="Coping" material="@Masonry">
        <Sweep path="PolyLine"
               profile="[(-half - 0.12, -0.2, 0), (-half - 0.12, 0.22, 0), (0.5 - half, 0.22, 0),
                         (0.5 - half, -0.2, 0)]"/>
      </Scope>
      <Scope name="Bollards" material="@Timber">
        <Along path="PolyLine" every="8">
          <Cylinder move="(0, 0, 0.95 - half)" size="(0.34, 0.7, 0.34)" sides="6" omit="bottom"/>
        </Along>
      </Scope>
    </Method>
  </Class>

  <Class name="Crane" description="A timber jib on a treadwheel house, reaching out along Z">
    <Method name="BuildMesh">
      <Frame move="(0, 0, -0.6)" size="(3.2, 3.6, 3.2)" material="@Timber">
        <Box footing="0.3" omit="bottom"/>
        <HipRoof at="(0.5, 1, 0.5)" size="(3.8, 1.7, 3.8)" material="@Slate"/>
        <Box move="(0, 3.2, 0.8)" size="(0.4, 7.2, 0.4)" pitch="52"/>
        <Box size="(0.36, 7.4, 0.36)" omit="bottom"/>
        <Scope name="Tackle" material="@Rope">
          <Box move="(0, 7.3, 0)" size="(0.07, 6.5, 0.07)" pitch="87" omit="top bottom"/>
          <Box move="(0, 3.4, 6.4)" size="(0.07, 4.2, 0.07)" omit="top bottom"/>
          <Box move="(0, 2.5, 6.4)" size="(0.9, 0.9, 0.9)" turn="25" material="@Decking"/>
          <Socket name="Hook" move="(0, 3.4, 6.4)"/>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="GantryCrane" description="A steel crane on four legs, reaching out along Z">
    <Method name="BuildMesh">
      <Frame move="(0, 0, -1.2)" size="(5, 11, 5)" material="@CranePaint">
        <For times="4" index="leg">
          <Box at="(leg % 2, 0, floor(leg / 2))" size="(0.5, height, 0.5)" footing="0.3" omit="top bottom"/>
        </For>
        <Box at="(0.5, 1, 0.5)" size="(5.8, 0.8, 5.8)"/>
        <Box move="(0, 11.8, -0.6)" size="(3, 2.6, 4)" material="@Steel"/>
        <Box move="(0, 13, 1)" size="(0.8, 15, 0.8)" pitch="62"/>
        <Scope name="Tackle" material="@Iron"><Box move="(0, 10, 14)" size="(0.1, 9.8, 0.1)"/></Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Hulls">
    <Method name="Pointed" description="Fills the frame with a hull, whose bow is its front">
      <Parameter name="_gunwale" type="Number" default="0" description="How far its sides rise above its deck"/>
      <Polygon outline="[(0, yard, depth * 0.5), (width * 0.36, yard, depth * 0.33), (width * 0.5, yard, depth * 0.05),
                         (width * 0.46, yard, depth * -0.32), (width * 0.3, yard, depth * -0.5),
                         (width * -0.3, yard, depth * -0.5), (width * -0.46, yard, depth * -0.32),
                         (width * -0.5, yard, depth * 0.05), (width * -0.36, yard, depth * 0.33)]">
        <Loft sections="[(0.72, 0, 0), (0.94, 0.55, 0), (1, 1, 0)]"/>
        <Fill kind="top" material="@Decking"/>
        <Offset when="_gunwale above 0" by="-0.1" hollow="true" at="(0.5, 1, 0.5)" size="(width, _gunwale, depth)">
          <Fill kind="wall top"/>
        </Offset>
      </Polygon>
    </Method>
  </Class>

  <Class name="Ship" tags="afloat" description="A trader with one mast, and a castle at its stern">
    <Method name="BuildMesh">
      <Let name="span" value="11 + 4.5 * random('length')"/>
      <Frame move="(0, -1, 0)" size="(span * 0.31, 2.5, span)" material="@Tar">
        <Call method="Hulls.Pointed"/>
        <Box at="(0.5, 1, 0.13)" size="(width * 0.68, 1.3, depth * 0.22)" omit="bottom" material="@Timber"/>
        <Frame at="(0.5, 1, 0.55)" size="(0.3, span * 0.85, 0.3)" material="@Timber">
          <Cylinder sides="5" taper="0.6" omit="bottom"/>
          <Frame at="(0.5, 0.36, 1)" size="(span * 0.5, span * 0.46, 0.2)" turn="28">
            <Box at="(0.5, 1, 0.5)" size="(width + 0.8, 0.2, 0.2)"/>
            <Rectangle move="(0, 0, 0.15)" both="true"
                       material="pick(random('sail') * 3, @PaleCloth, @PaleCloth, @RedCloth)"/>
          </Frame>
        </Frame>
        <Scope name="Tackle" at="(0.5, 1, 0.97)" size="(0.16, 3, 0.16)" pitch="68" material="@Timber"><Box/></Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Skiff" tags="afloat" description="A painted rowing boat">
    <Method name="BuildMesh">
      <Frame move="(0, -0.4, 0)" size="(1.6, 0.62, 4.2 + random('length'))" turn="14 * random('swing') - 7"
             material="pick(random('paint') * 4, @RedCloth, @BlueCloth, @PaleCloth, @GreenCloth)">
        <Call method="Hulls.Pointed"><ParameterMapping name="_gunwale" value="0.22"/></Call>
        <Scope name="Tackle" material="@SawnWood">
          <For times="2" index="thwart">
            <Box at="(0.5, 1.2, 0.25 + 0.3 * thwart)" size="(width * 0.86, 0.05, 0.3)" omit="bottom left right"/>
          </For>
          <Box at="(0.7, 1.3, 0.45)" size="(0.07, 0.05, 2.6)" turn="8" omit="bottom"/>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Coaster" tags="afloat" description="A small steel freighter">
    <Method name="BuildMesh">
      <Frame move="(0, -1, 0)" size="(4.8, 2.8, 16.5)" material="@HullPaint">
        <Call method="Hulls.Pointed"/>
        <Box at="(0.5, 1, 0.17)" size="(3.2, 3, 3.2)" omit="bottom" material="@RoadPaint"/>
        <Cylinder at="(0.5, 1, 0.14)" size="(0.9, 4.4, 0.9)" sides="6" omit="bottom" material="@RedCloth"/>
        <Box at="(0.5, 1, 0.55)" size="(2.8, 1.4, 6.5)" omit="bottom" material="@CranePaint"/>
      </Frame>
    </Method>
  </Class>

  <Lod level="1" class="Quay">
    <Delete><Pointcut expression="->.Bollards"/></Delete>
  </Lod>
  <Lod level="3" class="Quay">
    <Delete><Pointcut expression="->.Coping"/></Delete>
  </Lod>
  <Lod level="2" class="Crane, GantryCrane, Ship, Skiff">
    <Delete><Pointcut expression="->.Tackle"/></Delete>
  </Lod>
</Library>
