<?xml version="1.0" encoding="UTF-8"?>
<!-- What a modern street has. Each stands on the pavement, 0.7 m from the kerb, and faces across the street. -->
<Library version="1">
  <Material name="YellowPaint" colour="#e2b342" rough="0.3"/>
  <Material name="GreyPaint" colour="#6d7479" rough="0.3"/>
  <Material name="Windscreen" colour="#27333c" rough="0.12"/>
  <Material name="Tyre" colour="#2e2f33"/>
  <Material name="RedSignal" colour="#ff4a36" glows="true"/>
  <Material name="GreenSignal" colour="#49e08a" glows="true"/>

  <Class name="Vehicles" description="Each drives towards -X">
    <Method name="Car" description="A saloon or an estate car">
      <Frame material="pick(random('paint') * 5, @RedPaint, @BluePaint, @WhitePaint, @YellowPaint, @GreyPaint)">
        <Let name="tail" value="pick(random('body') * 2, 1.1, 1.85)"/>
        <Sweep path="[(0, 0, 0.85), (0, 0, -0.85)]" caps="true"
               profile="[(-2.08, 0.22, 0), (-2.15, 0.5, 0), (-2.05, 0.74, 0), (-1.7, 0.84, 0), (-1, 0.92, 0),
                         (2, 0.94, 0), (2.13, 0.8, 0), (2.15, 0.5, 0), (2.05, 0.22, 0), (1.78, 0.22, 0), (1.66, 0.6, 0),
                         (1.35, 0.73, 0), (1.04, 0.6, 0), (0.92, 0.22, 0), (-0.92, 0.22, 0), (-1.04, 0.6, 0),
                         (-1.35, 0.73, 0), (-1.66, 0.6, 0), (-1.78, 0.22, 0)]"/>
        <Sweep path="[(0, 0, 0.74), (0, 0, -0.74)]" caps="true" material="@Windscreen"
               profile="[(-1.05, 0.9, 0), (-0.4, 1.4, 0), (tail - 0.15, 1.4, 0), (tail * 0.6 + 0.95, 0.9, 0)]"/>
        <Box move="(tail / 2 - 0.28, 1.39, 0)" size="(tail + 0.35, 0.06, 1.52)" omit="bottom"/>
        <For times="2" index="axle">
          <Cylinder move="(axle * 2.7 - 1.35, 0.33, -0.84)" size="(0.66, 1.68, 0.66)" pitch="90" sides="10"
                    material="@Tyre"/>
        </For>
        <Scope name="Brightwork">
          <For times="2" index="end">
            <Let name="way" value="2 * end - 1"/>
            <Box move="(0.3, 0.9, way * 0.73)" size="(0.1, 0.5, 0.05)" omit="top bottom"/>
            <Box move="(tail * 0.6 + 0.92, 0.9, way * 0.73)" size="(0.14, length((1.1 - tail * 0.4, 0.5, 0)), 0.05)"
                 roll="tail above 1.5 ? 36 : 53" omit="top bottom"/>
            <Box move="(-1.03, 0.9, way * 0.73)" size="(0.08, 0.82, 0.05)" roll="-52" omit="top bottom"/>
            <Cylinder move="(way * 1.35, 0.33, -0.86)" size="(0.38, 1.72, 0.38)" pitch="90" sides="8"
                      material="@WhitePaint"/>
            <Box move="(way * 2.12, 0.28, 0)" size="(0.16, 0.18, 1.66)" material="@Tyre"/>
            <Box move="(way * 2.2, 0.32, 0)" size="(0.03, 0.11, 0.46)" material="@YellowPaint"/>
            <For times="2" index="hand">
              <Box move="(way * 2.09, 0.6, hand * 1.24 - 0.62)" size="(0.14, 0.14, 0.34)"
                   material="end is 0 ? @WhitePaint : @RedPaint"/>
            </For>
          </For>
          <Box move="(-2.1, 0.52, 0)" size="(0.12, 0.17, 0.8)" material="@Tyre"/>
          <Box move="(-0.85, 0.94, 0)" size="(0.1, 0.12, 2)"/>
        </Scope>
      </Frame>
    </Method>
    <Method name="Coach" description="A bus, or a shorter van with windows only in its cab">
      <Parameter name="_length" type="Number" default="7.4"/>
      <Let name="isBus" value="_length above 6"/>
      <Let name="half" value="_length / 2"/>
      <Let name="top" value="isBus ? 2.9 : 2.3"/>
      <Sweep path="[(0, 0, 1.05), (0, 0, -1.05)]" caps="true"
             material="pick(random('paint') * 3, isBus ? @RedPaint : @WhitePaint, @YellowPaint, @BluePaint)"
             profile="[(-half, 0.35, 0), (-half, top - 0.3, 0), (0.3 - half, top, 0), (half - 0.2, top, 0),
                       (half, top - 0.2, 0), (half, 0.35, 0)]"/>
      <Frame move="(isBus ? 0 : 0.6 - half, top - 1.25, 0)" size="(isBus ? _length + 0.04 : 1.24, 0.85, 1.8)"
             material="@Windscreen">
        <Box/>
        <Repeat axis="x" every="1.15" inset="(0.15, 0, -0.17)"><Box inset="(0.06, 0, 0)"/></Repeat>
      </Frame>
      <Box move="(0, 0.95, 0)" size="(_length + 0.02, 0.16, 2.13)" omit="top bottom" material="@WhitePaint"/>
      <For times="2" index="end">
        <Let name="way" value="2 * end - 1"/>
        <Cylinder move="(way * half * 0.62, 0.42, -1.08)" size="(0.84, 2.16, 0.84)" pitch="90" sides="10"
                  material="@Tyre"/>
        <Scope name="Brightwork">
          <Cylinder move="(way * half * 0.62, 0.42, -1.1)" size="(0.46, 2.2, 0.46)" pitch="90" sides="8"
                    material="@WhitePaint"/>
          <Box move="(way * half, 0.32, 0)" size="(0.2, 0.2, 2)" material="@Tyre"/>
          <For times="2" index="hand">
            <Box move="(way * half, 0.62, hand * 1.6 - 0.8)" size="(0.06, 0.2, 0.3)"
                 material="end is 0 ? @WhitePaint : @RedSignal"/>
          </For>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="ParkedCar" tags="clutter passing" description="A car along the kerb">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.18, 1.75)"><Call method="Vehicles.Car"/></Scope>
    </Method>
  </Class>

  <Class name="Traffic" tags="clutter passing"
         description="A car, a van or a bus in an avenue's inner lane, or else parked">
    <Property name="StreetWidth" type="Number" default="15" min="2" max="60" unit="m"/>
    <Method name="BuildMesh">
      <Let name="isAvenue" value="StreetWidth above 12"/>
      <Scope name="Goods" move="(0, 0, isAvenue ? 0.7 + StreetWidth * 0.375 : 1.85)" ground="stand">
        <Call method="Vehicles.Car" when="random('kind') below 0.7" move="(0, 0.18, 0)"/>
        <Call method="Vehicles.Coach" when="random('kind') at least 0.7" move="(0, 0.18, 0)">
          <ParameterMapping name="_length" value="isAvenue and random('kind') above 0.85 ? 7.4 : 4.9"/>
        </Call>
      </Scope>
    </Method>
  </Class>

  <Class name="Crossing" tags="clutter passing"
         description="Stripes across the street, and on an avenue a traffic light">
    <Property name="StreetWidth" type="Number" default="15" min="2" max="60" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Goods">
        <Scope name="Trimmings" material="@RoadPaint">
          <For times="floor(StreetWidth / 1.1)" index="stripe" count="stripes">
            <Box move="(0, 0, 0.7 + StreetWidth * (stripe + 0.5) / stripes)" size="(3, 0.21, 0.55)" ground="follow"
                 omit="bottom left right front back"/>
          </For>
        </Scope>
        <Frame when="StreetWidth above 12" material="@Iron">
          <Box size="(0.16, 6, 0.16)" footing="0.3" omit="bottom"/>
          <Box move="(0, 5.7, 0)" size="(0.1, 0.1, 5.4)" anchor="(0.5, 0, 0)" at="(0.5, 0, 0.5)"/>
          <For times="2" index="head">
            <Frame move="(0, 3.1 + 2.1 * head, 0.3 + 4.7 * head)" size="(0.3, 1.05, 0.4)">
              <Box material="@YellowPaint"/>
              <For times="3" index="lamp">
                <Let name="isLit" value="lamp is (random('phase') below 0.5 ? 0 : 2)"/>
                <Box move="(0, 0.08 + 0.32 * lamp, 0)" size="(0.34, 0.24, 0.24)" omit="front back top bottom"
                     material="isLit ? (lamp is 0 ? @GreenSignal : @RedSignal) : @Tyre"/>
              </For>
            </Frame>
          </For>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="RoadLamp" tags="clutter" description="A tall lamp whose arm reaches over the street">
    <Method name="BuildMesh">
      <Scope name="Goods" material="@Steel">
        <Cylinder size="(0.2, 7.4, 0.2)" sides="6" taper="0.55" footing="0.3" omit="bottom"/>
        <Box move="(0, 7.3, 0)" size="(0.08, 2, 0.08)" pitch="76"/>
        <Box move="(0, 7.72, 2.2)" size="(0.3, 0.12, 0.8)"/>
        <Box move="(0, 7.67, 2.2)" size="(0.22, 0.05, 0.6)" omit="top" material="@Lamplight"/>
      </Scope>
      <Light move="(0, 7.2, 2.2)" colour="colour(@Lamplight)" range="22" candela="160"/>
    </Method>
  </Class>

  <Class name="Kiosk" tags="clutter" description="A column with posters">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.3, -0.2)" material="@GreenCloth">
        <Lathe size="(1.3, 3.2, 1.3)" sides="8" smooth="false" footing="0.4" omit="bottom"
               profile="[(0.8, 0, 0), (0.8, 0.82, 0), (1, 0.85, 0), (0.3, 0.95, 0), (0, 1, 0)]"/>
        <Sides size="(1.06, 1, 1.06)" move="(0, 0.5, 0)">
          <For times="2" index="poster">
            <Rectangle move="(0, poster, 0)" size="(0.62, 0.9, 0)"
                       material="pick(vary('ink') * 4, @RedPaint, @YellowPaint, @WhitePaint, @BluePaint)"/>
          </For>
        </Sides>
      </Scope>
    </Method>
  </Class>

  <Class name="Bins" tags="clutter" description="Two dustbins and a post box">
    <Method name="BuildMesh">
      <Scope name="Goods" move="(0, 0.18, 0.2)">
        <For times="2" index="bin">
          <Frame move="(bin * 0.7 - 0.9, 0, 0)" size="(0.56, 1, 0.62)" turn="20 * vary('turn') - 10"
                 material="pick(vary('paint') * 3, @GreyPaint, @GreenCloth, @BluePaint)">
            <Box footing="0.2" omit="bottom"/>
            <Box at="(0.5, 1, 0.5)" size="(0.62, 0.07, 0.68)" material="@Iron"/>
          </Frame>
        </For>
        <Lathe when="random('post') below 0.4" move="(0.9, 0, 0)" size="(0.52, 1.4, 0.52)" sides="8" footing="0.2"
               profile="[(0.85, 0, 0), (0.85, 0.85, 0), (1, 0.88, 0), (0, 1, 0)]" omit="bottom" material="@RedPaint"/>
      </Scope>
    </Method>
  </Class>

  <Lod level="physics" class="ParkedCar, Traffic">
    <Delete><Pointcut expression="->.Brightwork"/></Delete>
  </Lod>
</Library>
