<?xml version="1.0" encoding="UTF-8"?>
<!-- Blueprints for a street of many kinds of building: rows, courts, stores, shelters and a watermill. -->
<Library version="1">
  <Material name="Canvas" colour="#ddd0b0" pattern="plaster"/>
  <Material name="Rope" colour="#a8946c"/>

  <Class name="Terrace" tags="building stepped own-floors doors" budget="16000 4400 1100 320"
         description="Narrow houses, wall to wall, that step down with the ground">
    <Property name="Width" type="Number" default="24" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="Jetty" type="Number" default="0" min="0" max="0.6" unit="m"/>
    <Property name="Grime" type="Number" default="0.4" min="0" max="1"/>
    <Property name="Occlusion" type="Number" default="0.8" min="0" max="1"/>
    <Property name="StepsHeight" type="Number" default="0.3" min="0" max="1.5" unit="m"/>
    <Property name="Enterable" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"><ParameterMapping name="StepsHeight" value="0"/></Call>
        <Set name="Hearth" value="true"/>
        <Polygon outline="Footprint">
          <Repeat axis="x" every="5.5" index="house" count="houses">
            <Let name="storeys" value="Storeys + (houses above 2 and vary('taller') above 0.7 ? 1 : 0)"/>
            <Crop cuts="party">
              <!-- Each floor is a step above the ground at its own door. One that is walked on is above all of it. -->
              <Let name="highest" value="-1000"/>
              <For times="Enterable ? 12 : 0" index="probe">
                <Frame at="(probe % 3 / 2, 0, floor(probe / 3) / 3)" size="(0, 0, 0)" ground="stand">
                  <Set name="highest" value="max(highest, position().y)"/>
                </Frame>
              </For>
              <Frame at="(0.5, 0, 1)" size="(width, storeys * StoreyHeight + 0.2, 0)" ground="stand">
                <Let name="step" value="max(0.3, highest + 0.1 - position().y)"/>
                <Frame move="(0, step, 0)" tint="(1, 1, 1) - 0.16 * (vary('red'), vary('red') * 0.8, vary('blue'))">
                  <Scope name="Weathering"><Wear grime="Grime" reach="StoreyHeight" occlusion="Occlusion"/></Scope>
                  <Set name="DoorAt" value="position()"/>
                  <Scope name="Steps">
                    <Call method="Construction.Doorsteps"><ParameterMapping name="StepsHeight" value="step"/></Call>
                  </Scope>
                  <Offset>
                    <Call method="Construction.Range" as="Dwelling">
                      <ParameterMapping name="_storeys" value="storeys"/>
                      <ParameterMapping name="_look" value="Look(jetty: Jetty, unit: house)"/>
                      <ParameterMapping name="Footing" value="Footing + 1.7 + step"/>
                    </Call>
                  </Offset>
                </Frame>
              </Frame>
            </Crop>
          </Repeat>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="CourtyardHouse" tags="building" budget="12000 5200 500 180"
         description="Four ranges round a court">
    <Property name="Width" type="Number" default="18" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="20" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Set name="Hearth" value="true"/>
        <Polygon outline="Footprint" size="(Width, Storeys * StoreyHeight + 0.2, Depth)">
          <Let name="range" value="clamp(min(width, depth) * 0.29, 3.2, 8)"/>
          <Offset by="-range" hollow="true">
            <Call method="Construction.Range">
              <ParameterMapping name="_look" value="Look(door: (1.9, 2.5, 0))"/>
            </Call>
          </Offset>
          <Offset by="-range" size="(width, 0.02, depth)">
            <Scope name="Court" material="@Flagstones"><Fill kind="top"/></Scope>
            <Scope name="Detail" when="inside() and min(width, depth) above 4" size="(1.8, 0.6, 1.8)">
              <Lathe profile="[(0.9, 0, 0), (1, 1, 0), (0.8, 1, 0), (0.78, 0.7, 0)]" sides="8" smooth="false"
                     omit="top bottom" material="BaseFinish"/>
              <Cylinder size="size * (0.8, 0.75, 0.8)" sides="8" omit="bottom" material="@Glass"/>
            </Scope>
          </Offset>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Warehouse" tags="building" budget="9000 3100 500 100"
         description="A tall store, with a door on every storey and a hoist above them">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="16" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="eaves" value="Storeys * StoreyHeight"/>
        <Polygon outline="Footprint" size="(Width, eaves, Depth)">
          <Call method="Construction.Range">
            <ParameterMapping name="_look" value="Look(door: (1.9, 2.2, 0), blind: 0.3, scale: 0.85, loading: true)"/>
          </Call>
        </Polygon>
        <Frame move="DoorAt" size="(Frontage, eaves, 0)">
          <Scope name="Hoist" at="(0.5, 1, 0)" move="(0, 0.05, 0)" size="(0.26, 0.28, 2)" anchor="(0.5, 0, 0)">
            <Scope name="Detail" material="@Timber"><Box omit="back"/></Scope>
            <Scope name="Ornament">
              <Box move="(0, -1.05, -1)" size="(0.16, 1.6, 0.16)" pitch="46" material="@Timber"/>
              <Frame at="(0.5, 0, 0.86)" size="(0.05, 0, 0.05)" footing="eaves * (0.3 + 0.35 * random('hoist'))">
                <Box omit="top bottom" material="@Rope"/>
                <Box move="(0, -0.7, 0)" size="(0.8, 0.7, 0.8)" turn="25" material="@Timber"/>
                <Socket name="Hook"/>
              </Frame>
            </Scope>
          </Scope>
          <Scope name="Doorside" move="(2.1, -0.25, 0)" size="(1, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Hovel" tags="building" budget="1500 530 190 160"
         description="One low room, and a lean-to">
    <Property name="Width" type="Number" default="6" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="6" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="Drawn" type="Boolean" default="false"/>
    <Property name="Enterable" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <!-- One who goes in must pass under the eaves. -->
        <Polygon outline="Footprint" size="(Width, Enterable ? 3 : 2.3, Depth)">
          <Let name="hand" value="random('hand') below 0.5 ? 0 : 1"/>
          <Let name="room" value="Drawn ? size : (min(width, 5.6), height, min(depth, 5))"/>
          <Crop size="room" anchor="(0.5, 0, 1)">
            <Call method="Construction.Range">
              <ParameterMapping name="_storeys" value="1"/>
              <ParameterMapping name="_look" value="Look(door: (0.9, 1.8, 0), blind: 0.55, scale: 0.7, framed: false)"/>
            </Call>
          </Crop>
          <Crop when="depth - room.z above 0.9" move="(hand - 0.5, 0, -room.z)" anchor="(0.5, 0, 1)"
                size="(room.x - 1.4, 1.35, min(depth - room.z, 2.2))">
            <Scope name="Volume" material="@Timber">
              <Fill kind="wall" footing="Footing"/>
              <Call method="Roofing.Shed" at="(0.5, 1, 0.5)" turn="180">
                <ParameterMapping name="WallFinish" value="@Timber"/>
              </Call>
            </Scope>
          </Crop>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Tent" tags="building" budget="600 300 160 170"
         description="A round pavilion of canvas">
    <Property name="Width" type="Number" default="6" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="6" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="Enterable" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>
        <Let name="cloth" value="pick(random('cloth') * 3, @RedCloth, @BlueCloth, @Canvas)"/>
        <Polygon sides="8" size="(Width, Enterable ? 2.4 : 2, Depth)" material="@Canvas">
          <Scope name="Volume">
            <Scope name="Opened" when="Enterable"><Hollow thickness="0.05"/></Scope>
            <Scope name="Skirt" size="(width, 0, depth)" footing="Footing"><Fill kind="wall"/></Scope>
            <Faces kind="wall" index="side">
              <Wall material="side % 2 is 0 ? @Canvas : cloth">
                <Scope name="Flap" when="face() is street" size="(min(1.3, width - 0.4), height - 0.1, 0)"
                       material="@Shade">
                  <Scope name="Opened" when="Enterable"><Portal door="true"/></Scope>
                  <Opening form="pointed" reveal="0.25"><Scope name="Pane"><Fill/></Scope></Opening>
                </Scope>
              </Wall>
            </Faces>
            <Scope name="Canvas" at="(0.5, 1, 0.5)" size="(width, min(width, depth) * 0.42, depth)">
              <Loft sections="[(1.06, -0.12, 0), (1.06, 0, 0)]" material="cloth"/>
              <Loft sections="[(1.06, 0, 0), (0.45, 0.42, 0), (0, 1, 0)]"/>
              <Scope name="Ornament">
                <Call method="Ornaments.Flag"><ParameterMapping name="Staff" value="1.1"/></Call>
              </Scope>
            </Scope>
          </Scope>
          <Scope name="Ornament" material="@Rope">
            <Faces kind="wall">
              <Box at="(0, 1, 0)" size="(0.03, 2.7, 0.03)" turn="-22" pitch="155" omit="top bottom"/>
            </Faces>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Watermill" tags="building" budget="8000 2000 700 220"
         description="A mill house with a wheel on its right. Stand that side in a stream.">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="11" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Set name="Hearth" value="true"/>
        <Polygon outline="Footprint" size="(Width, Storeys * StoreyHeight + 0.2, Depth)">
          <Call method="Construction.Range">
            <ParameterMapping name="_look" value="Look(door: (1.5, 2.2, 0), blind: 0.3)"/>
          </Call>
        </Polygon>
        <Scope name="Wheel" move="(Width / 2 + 1.15, 1.3, 0)" size="(1, 1, 1)" turn="90" material="@Timber">
          <Socket name="Axle"/>
          <For times="2" index="rim">
            <Scope name="Rim" move="(0, -2.5, rim * 1.1 - 0.55)" size="(5, 5, 0)">
              <For times="2" index="side"><Call method="Ring" turn="side * 180"/></For>
            </Scope>
          </For>
          <Scope name="Paddles" roll="30 * random('wheel')">
            <For times="14" index="paddle">
              <Frame roll="paddle * 360 / 14"><Box move="(0, 1.85, 0)" size="(0.07, 0.72, 1.06)"/></Frame>
            </For>
            <For times="3" index="spoke">
              <Box size="(0.16, 4.2, 1 - 0.02 * spoke)" at="(0.5, 0, 0.5)" anchor="(0.5, 0.5, 0.5)" roll="spoke * 60"/>
            </For>
            <Cylinder move="(0, 0, -1.2)" size="(0.5, 2.4, 0.5)" pitch="90" sides="8"/>
          </Scope>
          <Scope name="Pier" move="(0, -0.2, 1.1)" size="(1.6, 0, 0.6)" footing="Footing + 2.4" material="BaseFinish">
            <Box omit="bottom"/>
          </Scope>
        </Scope>
      </Scope>
    </Method>
    <Method name="Ring" description="One face of one of the wheel's rings">
      <Opening form="round" reveal="0" move="(0, 0, -0.04)"><Rim breadth="-0.42" out="0.05"/></Opening>
    </Method>
  </Class>
</Library>
