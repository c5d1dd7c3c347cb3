<?xml version="1.0" encoding="UTF-8"?>
<!-- Blueprints for the buildings that make a skyline. Each part is a Range or a Tower, in its style's blocks. -->
<Library version="1">
  <Class name="Temple" tags="building" budget="21000 7600 1400 850"
         description="A nave between aisles, with a transept, an apse and a tower">
    <Property name="Width" type="Number" default="26" min="7" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="58" min="7" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="6" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="BayWidth" type="Number" default="2.6" min="1.5" max="8" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="nave" value="(Width * 0.42, Storeys * 3.1, 0)"/>
        <Let name="tower" value="min(nave.x * 0.92, Depth * 0.2)"/>
        <Let name="crossing" value="-Depth * 0.2"/>
        <Let name="apseAt" value="-Depth / 2 + nave.x * 0.43"/>
        <Let name="look" value="Look(door: (2.4, 4, 0), blind: 0, scale: clamp(Width / 14, 1.1, 1.7), inner: lofty,
                                     thickness: clamp(Width / 40, 0.3, 0.6))"/>
        <Set name="DoorAt" value="(0, 0, Depth / 2)"/>

        <Call method="Construction.Range" as="Nave" move="(0, 0, apseAt)"
              size="(nave.x, nave.y, Depth / 2 - tower * 0.85 - apseAt)" at="(0.5, 0, 0.5)" anchor="(0.5, 0, 0)">
          <ParameterMapping name="_storeys" value="2"/>
          <ParameterMapping name="_look" value="look"/>
        </Call>
        <Call method="Construction.Range" as="Transept" move="(0, 0, crossing)"
              size="(Width, nave.y - 0.3, nave.x * 0.86)">
          <ParameterMapping name="_storeys" value="2"/>
          <ParameterMapping name="_look" value="look"/>
        </Call>
        <Scope name="Rooftop" move="(0, nave.y, crossing)" size="nave.x * (1.2, 1, 1.2)"/>
        <Polygon sides="8" move="(0, 0, apseAt)" size="(nave.x * 0.86, nave.y * 0.72, nave.x * 0.86)">
          <Call method="Construction.Range" as="Apse">
            <ParameterMapping name="_storeys" value="1"/>
            <ParameterMapping name="_look" value="look"/>
          </Call>
        </Polygon>
        <Call method="Construction.Tower" as="Steeple" size="(tower, nave.y * 1.75, tower)" anchor="(0.5, 0, 1)">
          <ParameterMapping name="_storeys" value="4"/>
          <ParameterMapping name="_look" value="Look(door: look.door, blind: 0.2, scale: 1.3, inner: lofty)"/>
        </Call>

        <Let name="aisle" value="(Width * 0.2, nave.y * 0.42, Depth / 2 - tower - crossing - nave.x * 0.43)"/>
        <For times="2" index="hand">
          <Let name="out" value="2 * hand - 1"/>
          <!-- Its frame faces away from the nave, and its back and its far end are against other walls. -->
          <Polygon move="(out * (nave.x + aisle.x) / 2, 0, Depth / 2 - tower - aisle.z / 2)" turn="90 * out"
                   size="(aisle.z, aisle.y, aisle.x)"
                   outline="[(-width / 2, street, depth / 2), (width / 2, hand is 1 ? party : yard, depth / 2),
                             (width / 2, party, -depth / 2), (-width / 2, hand is 1 ? yard : party, -depth / 2)]">
            <Scope name="Aisle">
              <Scope name="Volume" material="WallFinish">
                <Call method="Construction.Walls">
                  <ParameterMapping name="_storeys" value="1"/>
                  <ParameterMapping name="_look" value="look"/>
                </Call>
                <Call method="Roofing.Shed" at="(0.5, 1, 0.5)"/>
                <Faces kind="street">
                  <Scope name="Detail" material="WallFinish" tint="(0.88, 0.88, 0.88)">
                    <Repeat axis="x" every="BayWidth * look.scale">
                      <Frame at="(hand, 0, 0)" size="(0.6, height * 0.72, Width * 0.045)" anchor="(0.5, 0, 0)">
                        <Box footing="Footing" omit="back top bottom"/>
                        <GableRoof at="(0.5, 1, 0)" size="(width, depth, 2 * depth)" omit="back bottom"/>
                      </Frame>
                    </Repeat>
                  </Scope>
                </Faces>
              </Scope>
            </Scope>
          </Polygon>
        </For>
        <Frame move="DoorAt" size="(tower, 3, 0)">
          <Scope name="Doorlights" move="(0, 2.4, 0)" size="(min(3.7, tower - 0.5), 0.5, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Hall" tags="building" budget="26000 7200 1400 260"
         description="A town hall that stands on an arcade, under a belfry">
    <Property name="Width" type="Number" default="15" min="7" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="26" min="7" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="RoofPitch" type="Number" default="45" min="0" max="65" unit="°"/>
    <Property name="RoofRise" type="Number" default="6.5" min="2" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="arcade" value="4.4"/>
        <Let name="eaves" value="arcade + max(Storeys - 1, 1) * StoreyHeight * 1.25"/>
        <Polygon outline="Footprint" size="(Width, eaves, Depth)">
          <Scope name="Volume" material="WallFinish">
            <Frame size="(width, arcade, depth)">
              <Call method="Arcades.Open" material="BaseFinish"/>
              <Let name="walk" value="min(min(3, Frontage * 0.22), min(width, depth) * 0.22)"/>
              <Let name="isRoomy" value="false"/>
              <Offset by="-walk - 1.2">
                <Set name="isRoomy" value="inside(local(DoorAt - (0, 0, walk + 1.4)))"/>
              </Offset>
              <Set name="walk" value="isRoomy ? walk : min(walk, 0.8)"/>
              <Offset by="-walk">
                <Set name="DoorAt" value="DoorAt - (0, 0, walk)"/>
                <Call method="Construction.Walls">
                  <ParameterMapping name="_storeys" value="1"/>
                  <ParameterMapping name="_look" value="Look(door: (2.1, 3, 0), blind: 0.5, framed: false)"/>
                  <ParameterMapping name="Footing" value="0"/>
                </Call>
              </Offset>
            </Frame>
            <Call method="Construction.Walls" move="(0, arcade, 0)" size="(width, eaves - arcade, depth)">
              <ParameterMapping name="_storeys" value="max(Storeys - 1, 1)"/>
              <ParameterMapping name="_look" value="Look(blind: 0, scale: 1.15)"/>
              <ParameterMapping name="Footing" value="0"/>
            </Call>
            <Set name="Hearth" value="true"/>
            <Scope name="Covering" at="(0.5, 1, 0.5)" size="(width, min(width, depth) / 2, depth)"/>
            <Let name="belfry" value="clamp(min(width, depth) * 0.28, 3, 5)"/>
            <Polygon when="inside((0, 0, depth * 0.22))" move="(0, eaves, depth * 0.22)"
                     size="(belfry, min(min(width, depth) / 2 * tan(RoofPitch), RoofRise) + 4.2, belfry)">
              <Scope name="Belfry">
                <Scope name="Bulk"><Mass/></Scope>
                <Faces kind="wall">
                  <Wall>
                    <Scope name="Detail" at="(0.5, 1, 0)" move="(0, -2.8, 0)" size="(1.9, 1.9, 0)">
                      <Call method="Arcades.Clock"/>
                    </Scope>
                  </Wall>
                </Faces>
                <Scope name="Spire" at="(0.5, 1, 0.5)" size="(width, width, depth)"/>
              </Scope>
            </Polygon>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Keep" tags="building own-floors" budget="16000 6100 2700 1300"
         description="A great tower behind a walled forecourt">
    <Property name="Width" type="Number" default="13" min="7" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="23" min="7" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="4" min="1" max="60"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Fortress.Build">
          <ParameterMapping name="_keep" value="(Width * 0.77, Storeys * 4.2, min(Width, Depth * 0.5))"/>
        </Call>
      </Scope>
    </Method>
  </Class>

  <Class name="Castle" tags="building own-floors" budget="40000 12000 6000 1400"
         description="A keep and a hall, within curtain walls with towers and a gatehouse">
    <Property name="Width" type="Number" default="56" min="7" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="64" min="7" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="5" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Fortress.Build">
          <ParameterMapping name="_keep"
                            value="(min(Width * 0.3, 22), Storeys * 4.6, min(Depth * 0.26, 22))
                                   * pick(random('keep') * 3, (1, 1, 1), (0.92, 1.22, 1), (1.25, 0.85, 0.95))"/>
        </Call>
        <Polygon outline="Footprint" when="min(Width, Depth) above 40">
          <Offset by="-7.5">
            <Crop at="(0, 0, 0.62)" size="(9, 7.5, depth * 0.42)" anchor="(0, 0, 0.5)">
              <Let name="lift" value="0"/>
              <Call method="Construction.MeasureLift">
                <ParameterMapping name="_lift"><Var name="lift"/></ParameterMapping>
              </Call>
              <Set name="Hearth" value="true"/>
              <Offset move="(0, lift, 0)">
                <Call method="Construction.Range" as="GreatHall">
                  <ParameterMapping name="_storeys" value="2"/>
                  <ParameterMapping name="_look" value="Look(door: (1.6, 2.6, 0), scale: 1.2, unit: 1)"/>
                  <ParameterMapping name="DoorAt" value="position((width / 2, 0, 0))"/>
                  <ParameterMapping name="Footing" value="Footing + lift"/>
                </Call>
              </Offset>
            </Crop>
          </Offset>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Cloister" tags="building" budget="38000 11000 2400 680"
         description="Four ranges round a garth, with an arcaded walk and a bell tower">
    <Property name="Width" type="Number" default="38" min="7" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="40" min="7" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="Drawn" type="Boolean" default="false"/>
    <Property name="RoofPitch" type="Number" default="45" min="0" max="65" unit="°"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="range" value="clamp(min(Width, Depth) * 0.17, 3, 8)"/>
        <Let name="eaves" value="max(Storeys, 2) * StoreyHeight * 1.15"/>
        <Polygon outline="Footprint" size="(Width, eaves, Depth)">
          <Offset by="-range" hollow="true">
            <Call method="Construction.Range">
              <ParameterMapping name="_storeys" value="max(Storeys, 2)"/>
              <ParameterMapping name="_look" value="Look(door: (1.9, 2.7, 0), blind: 0.2, scale: 1.15)"/>
            </Call>
          </Offset>
          <Offset by="-range" size="(width, 3.1, depth)">
            <Let name="walk" value="clamp(min(width, depth) * 0.13, 1.2, 3)"/>
            <Scope name="Garth" size="(width, 0.03, depth)" material="@Lawn"><Fill kind="top"/></Scope>
            <Offset by="-walk" hollow="true">
              <Scope name="Volume" material="BaseFinish">
                <Call method="Arcades.Open">
                  <ParameterMapping name="_span" value="2.3"/>
                  <ParameterMapping name="_floor" value="0.06"/>
                </Call>
                <Roof form="hip" slope="min(RoofPitch, 28)" overhang="0.25" thickness="0.18" parapet="0.3"
                      at="(0.5, 1, 0.5)">
                  <Fill kind="slope top" material="RoofFinish"/>
                  <Scope name="Eaves" material="TrimFinish"><Fill kind="eave soffit parapet"/></Scope>
                </Roof>
              </Scope>
            </Offset>
            <Scope name="Detail" when="inside() and min(width, depth) above 9" size="(2.6, 1.5, 2.6)"
                   material="BaseFinish">
              <Lathe profile="[(1, 0, 0), (1, 0.4, 0), (0.85, 0.4, 0), (0.8, 0.25, 0), (0.12, 0.25, 0), (0.1, 0.8, 0),
                               (0.4, 1, 0)]" sides="8" smooth="false" omit="bottom"/>
            </Scope>
          </Offset>
        </Polygon>
        <Call method="Construction.Tower" as="BellTower" when="not Drawn" move="(0.43, 0, -0.43)"
              size="(range * 0.85, eaves * 2.2, range * 0.85)" anchor="(1, 0, 0)">
          <ParameterMapping name="_look" value="Look(blind: 0.45, inner: solid)"/>
          <ParameterMapping name="_storeys" value="4"/>
        </Call>
      </Scope>
    </Method>
  </Class>

  <Class name="Lighthouse" tags="building" budget="9000 2500 1200 420"
         description="A tower that narrows to a gallery and a lantern">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="7" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>

        <Let name="girth" value="min(Width, Depth)"/>
        <Let name="top" value="girth * 0.66"/>
        <Polygon sides="8" move="DoorAt" size="(girth, Storeys * 3.4, girth)" anchor="(0.5, 0, 1)" at="(0.5, 0, 0.5)">
          <Scope name="Volume" material="WallFinish">
            <Call method="Construction.Stages">
              <ParameterMapping name="_setback" value="(girth - top) / 4"/>
              <ParameterMapping name="_look" value="Look(blind: 0.72, scale: 0.8, framed: false)"/>
            </Call>
            <Scope name="Gallery" at="(0.5, 1, 0.5)" size="(top + 1.8, 0, top + 1.8)">
              <Lathe footing="1" profile="[(0.74, 0, 0), (1, 0.75, 0), (1, 1, 0)]" sides="8" turn="22.5" smooth="false"
                     omit="bottom" material="BaseFinish"/>
              <Polygon sides="8" size="(width * 0.88, 1.05, depth * 0.88)" material="@Iron">
                <Scope name="Detail">
                  <Faces kind="wall">
                    <Box size="(width - 0.04, 0.06, 0.06)" anchor="(0.5, 1, 0.5)" omit="left right"/>
                    <Repeat axis="x" every="0.45"><Rectangle size="(0.05, 0.99, 0)" both="true"/></Repeat>
                  </Faces>
                </Scope>
              </Polygon>
              <Scope name="Lantern" size="(top * 0.6, 3.4, top * 0.6)">
                <Cylinder size="size * (1.1, 0.3, 1.1)" sides="8" smooth="false" omit="bottom" material="@RedCloth"/>
                <Cylinder sides="8" smooth="false" omit="top bottom" material="@Lamplight"/>
                <Scope name="Ornament" material="@Iron">
                  <For times="8" index="bar">
                    <Frame turn="45 * bar"><Box at="(1, 0, 0.5)" size="(0.14, height, 0.14)" omit="top bottom"/></Frame>
                  </For>
                </Scope>
                <Light move="(0, 2.2, 0)" colour="colour(@Lamplight)" range="400" candela="100000"/>
                <Lathe at="(0.5, 1, 0.5)" size="(width * 1.3, 2.8, depth * 1.3)" sides="8" smooth="false"
                       profile="[(1, 0, 0), (0.62, 0.36, 0), (0.1, 0.6, 0), (0, 1, 0)]" material="@RedCloth"/>
              </Scope>
            </Scope>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Material name="Lawn" colour="#6f9443"/>

  <Class name="Fortress">
    <Property name="Width" type="Number" default="56" unit="m"/>
    <Property name="Depth" type="Number" default="64" unit="m"/>
    <Property name="Storeys" type="Number" default="5"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>

    <Method name="Build"
            description="Curtain walls along the footprint, a tower at each corner, a gatehouse and a keep">
      <Parameter name="_keep" type="Vector" default="(16, 22, 16)"/>
      <Call method="Construction.Begin"/>
      <Let name="tower" value="clamp(min(Width, Depth) * 0.16, 3.2, 9)"/>
      <Let name="curtain" value="clamp(tower * 1.1, 4.6, 10)"/>
      <Let name="gate" value="clamp(tower * 0.55, 2.4, 4)"/>
      <Let name="gateAt" value="DoorAt"/>
      <Let name="blank" value="Look(door: (0, 0, 0), blind: 1, framed: false, inner: solid)"/>
      <Let name="pierced" value="Look(door: (0, 0, 0), blind: 0.7, framed: false, inner: solid)"/>

      <Polygon outline="Footprint" size="(Width, curtain, Depth)">
        <Offset by="-tower / 2">
          <Offset by="-clamp(tower * 0.28, 1.3, 2.4)" hollow="true">
            <!-- The window is all but the way through the gatehouse. -->
            <Let name="gap" value="local(gateAt)"/>
            <Crop cuts="party" outline="[(-999, 0, 999), (gap.x - gate, 0, 999), (gap.x - gate, 0, gap.z - 2 * tower),
                                        (gap.x + gate, 0, gap.z - 2 * tower), (gap.x + gate, 0, 999), (999, 0, 999),
                                        (999, 0, -999), (-999, 0, -999)]">
              <Scope name="CurtainWall">
                <Scope name="Volume" material="WallFinish">
                  <Call method="Construction.Walls">
                    <ParameterMapping name="_storeys" value="1"/>
                    <ParameterMapping name="_look" value="blank"/>
                  </Call>
                  <Call method="Roofing.Battlements" at="(0.5, 1, 0.5)"/>
                </Scope>
              </Scope>
            </Crop>
          </Offset>
          <Faces kind="wall">
            <Repeat axis="x" every="face() is street ? width : 42" when="width above 2 * tower">
              <Polygon sides="8" at="(0, 0, 0)" size="(tower, curtain * 1.5, tower)">
                <Call method="Construction.Tower" as="WallTower">
                  <ParameterMapping name="_storeys" value="3"/>
                  <ParameterMapping name="_look" value="pierced"/>
                </Call>
              </Polygon>
            </Repeat>
          </Faces>
        </Offset>
      </Polygon>

      <Scope name="Gatehouse" move="gateAt" size="(gate * 2.7, curtain * 1.35, tower * 1.15)" at="(0.5, 0, 0.5)"
             anchor="(0.5, 0, 1)">
        <Scope name="Volume" material="WallFinish">
          <Let name="arch" value="min(gate * 1.45, height - 1.8)"/>
          <Scope name="Bulk"><Mass/></Scope>
          <Faces kind="wall" size="(width, arch + 0.4, depth)" footing="Footing">
            <Wall>
              <Opening when="abs(facing().z) above 0.9" move="(0, Footing, 0)" size="(gate, arch, 0)" form="arched"
                       reveal="tower * 1.15 / 2">
                <Scope name="Detail"><Rim move="(0, 0, reveal())" breadth="0.35" out="0.1" omit="bottom"/></Scope>
              </Opening>
            </Wall>
          </Faces>
          <Call method="Construction.Walls" move="(0, arch + 0.4, 0)" size="size - (0, arch + 0.4, 0)">
            <ParameterMapping name="_storeys" value="max(1, floor(height / 3.4))"/>
            <ParameterMapping name="_look" value="Look(door: (0, 0, 0), blind: 0.2, framed: false, inner: solid)"/>
            <ParameterMapping name="Footing" value="0"/>
          </Call>
          <Call method="Roofing.Battlements" at="(0.5, 1, 0.5)"/>
        </Scope>
        <Scope name="Banners" side="front" move="(0, height * 0.4, 0)" size="(width - 1.6, height * 0.34, 0)"/>
      </Scope>

      <Polygon outline="Footprint">
        <Let name="back" value="inside((0, 0, -depth / 2 + tower + 1)) ? -depth / 2 + tower * 0.96 + _keep.z / 2 : 0"/>
        <Let name="lift" value="0"/>
        <Call method="Construction.MeasureLift" move="(0, 0, back)" size="_keep">
          <ParameterMapping name="_lift"><Var name="lift"/></ParameterMapping>
        </Call>
        <Polygon move="(0, lift, back)" size="_keep">
          <Set name="DoorAt" value="position((0, 0, depth / 2))"/>
          <Scope name="Donjon">
            <Scope name="Volume" material="WallFinish">
              <Call method="Construction.Walls">
                <ParameterMapping name="_look"
                                  value="Look(door: (1.8, 2.8, 0), blind: 0.4, scale: 1.3, thickness: 0.55)"/>
                <ParameterMapping name="Footing" value="Footing + lift"/>
              </Call>
              <Scope name="Spire" at="(0.5, 1, 0.5)" size="(width, min(width, depth), depth)"/>
            </Scope>
          </Scope>
        </Polygon>
      </Polygon>
      <Set name="DoorAt" value="gateAt"/>
    </Method>
  </Class>

  <Class name="Arcades">
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>

    <Method name="Open" description="Arches round the current polygon, with a floor and a ceiling">
      <Parameter name="_span" type="Number" default="3.6"/>
      <Parameter name="_floor" type="Number" default="0.02"/>
      <Fill kind="wall" size="(width, 0, depth)" footing="Footing"/>
      <Fill kind="top" size="(width, _floor, depth)" material="@Flagstones"/>
      <Fill kind="bottom" move="(0, height - 0.1, 0)" material="TrimFinish"/>
      <Fill kind="party"/>
      <Faces kind="street yard">
        <Wall thickness="_span * 0.16" when="not covered()">
          <Repeat axis="x" every="width / (2 * floor(width / _span / 2) + 1)" when="width above 1.8">
            <Scope name="Arch" size="(width * 0.72, height * 0.84, 0)">
              <Opening form="arched">
                <Scope name="Ornament"><Rim move="(0, 0, reveal())" breadth="0.16" out="0.04" omit="bottom"/></Scope>
              </Opening>
            </Scope>
          </Repeat>
          <Scope name="Ornament" size="(width, 0.22, 0)" anchor="(0.5, 1, 0)"><Band out="0.12"/></Scope>
        </Wall>
      </Faces>
    </Method>

    <Method name="SquareArch"><Opening size="(width, height * 0.9, 0)"/></Method>

    <Method name="DarkArch">
      <Rectangle move="(0, 0, 0.08)" size="(width, height * 0.9, 0)" tint="(0.55, 0.55, 0.55)"/>
    </Method>

    <Method name="Clock">
      <Opening form="round" reveal="0.1">
        <Fill material="@PaleCloth"/>
        <Rim move="(0, 0, reveal())" breadth="0.14" out="0.06" material="@Gold"/>
        <For times="2" index="hand" material="@Iron">
          <Rectangle move="(0, height / 2, 0.02 + 0.01 * hand)" size="(0.09, height * (0.28 + 0.14 * hand), 0)"
                     roll="hand * 115 - 55"/>
        </For>
      </Opening>
    </Method>
  </Class>

  <Lod level="2" tag="building">
    <Substitute><Pointcut expression="->.Open.Arch"><ExtrudeMethod method="Arcades.SquareArch"/></Pointcut></Substitute>
  </Lod>
  <Lod level="3" tag="building">
    <Substitute><Pointcut expression="->.Open.Arch"><ExtrudeMethod method="Arcades.DarkArch"/></Pointcut></Substitute>
  </Lod>
</Library>
