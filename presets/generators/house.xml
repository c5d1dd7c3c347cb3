<?xml version="1.0" encoding="UTF-8"?>
<!--
  Blueprints. They place the mass of a building and leave empty scopes, into which a style weaves its blocks. The origin
  is the middle of the floor, and the door is in the middle of the front.
-->
<Library version="1">
  <Class name="Cottage" budget="5000 900 320 60"
         description="A low house among gardens">
    <Property name="Width" type="Number" default="9" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame side="front">
          <Scope name="Doorside" when="random('doorside') > 0.4" at="(0.5, 0, 0)" move="(2, -0.25, 0)" size="(1, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="House" budget="8000 1500 380 70"
         description="A town house">
    <Property name="Width" type="Number" default="8" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame side="front">
          <Scope name="Balcony" when="Storeys > 1 and random('balcony') > 0.55" move="(0, 3.2, 0)" size="(2.6, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Shop" budget="8000 1500 480 70"
         description="A town house with a counter under an awning">
    <Property name="Width" type="Number" default="8" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame side="front">
          <Scope name="Shopfront" size="(width - 0.6, 2.8, 0)"/>
          <Scope name="Sign" at="(0.06, 0, 0)" move="(0, 3.1, 0)" size="(0.1, 0.8, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Inn" budget="11000 2400 560 80"
         description="A large house with a sign, lanterns and barrels">
    <Property name="Width" type="Number" default="10" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="12" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(1.5, 2.3, 0)"/>
        </Call>
        <Frame side="front">
          <Scope name="Sign" move="(1.5, 2.9, 0)" size="(0.1, 1, 0)"/>
          <Scope name="Doorlights" move="(0, 1.9, 0)" size="(2.4, 0.5, 0)"/>
          <Scope name="Doorside" move="(-2.4, -0.25, 0)" size="(1, 1, 0)"/>
          <Scope name="Balcony" when="Storeys > 2" move="(0, 6.3, 0)" size="(3.4, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Smithy" budget="4000 1000 250 70"
         description="A workshop with a wide door and a forge">
    <Property name="Width" type="Number" default="9" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(2.1, 2.3, 0)"/>
          <ParameterMapping name="_blind" value="0.55"/>
          <ParameterMapping name="_hearth" value="false"/>
        </Call>
        <Scope name="Forge" at="(0.14, 0, 0.62)" size="(1.9, Storeys * 3 + 5.2, 1.7)"/>
        <Frame side="front">
          <Scope name="Workbench" move="(2.3, -0.25, 0)" size="(1, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Barn" budget="2500 700 160 50"
         description="Tall, with a cart door and hardly a window">
    <Property name="Width" type="Number" default="9" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="11" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(3, 3.1, 0)"/>
          <ParameterMapping name="_blind" value="0.9"/>
          <ParameterMapping name="_tall" value="1.45"/>
          <ParameterMapping name="_hearth" value="false"/>
        </Call>
        <Frame side="front">
          <Scope name="Hay" move="(2.9, -0.25, 0)" size="(1.4, 1.2, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Tower" budget="6000 1300 340 60"
         description="A tower house">
    <Property name="Width" type="Number" default="7" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="7" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_blind" value="0.45"/>
        </Call>
      </Scope>
    </Method>
  </Class>

  <Class name="Hall" budget="24000 5000 1200 190"
         description="The seat of a town">
    <Property name="Width" type="Number" default="13" min="7" max="20" unit="m"/>
    <Property name="Depth" type="Number" default="26" min="14" max="36" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(2.1, 3, 0)"/>
          <ParameterMapping name="_tall" value="1.3"/>
        </Call>
        <Frame side="front">
          <Scope name="Doorlights" move="(0, 2.3, 0)" size="(3.4, 0.5, 0)"/>
          <Scope name="Banners" move="(0, 4.4, 0)" size="(3.6, 3, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Temple" budget="21000 4000 900 190"
         description="A nave, aisles and a tower">
    <Property name="Width" type="Number" default="13" min="7" max="20" unit="m"/>
    <Property name="Depth" type="Number" default="26" min="14" max="36" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(2.3, 3.5, 0)"/>
          <ParameterMapping name="_tall" value="2.1"/>
          <ParameterMapping name="_hearth" value="false"/>
          <ParameterMapping name="_floors" value="max(1, round(Storeys * 0.55))"/>
        </Call>
        <Frame side="front">
          <Scope name="Doorlights" move="(0, 2.4, 0)" size="(3.6, 0.5, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Keep" budget="16000 4000 900 190"
         description="A great tower behind low wards">
    <Property name="Width" type="Number" default="12" min="7" max="20" unit="m"/>
    <Property name="Depth" type="Number" default="22" min="14" max="36" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="6"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(2.2, 3, 0)"/>
          <ParameterMapping name="_tall" value="1.3"/>
          <ParameterMapping name="_blind" value="0.5"/>
          <ParameterMapping name="_hearth" value="false"/>
        </Call>
        <Frame side="front">
          <Scope name="Banners" move="(0, 3.4, 0)" size="(4.4, 2.4, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Mill" budget="2500 900 300 90" description="A tower mill, with its sails over the door">
    <Property name="Width" type="Number" default="8" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="8" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="6"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="RoofPitch" type="Number" default="45"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, 13, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_floors" value="1"/>
          <ParameterMapping name="_blind" value="0.6"/>
          <ParameterMapping name="_hearth" value="false"/>
          <ParameterMapping name="RoofPitch" value="min(RoofPitch, 18)"/>
        </Call>
        <Let name="girth" value="min(min(Width, Depth) * 0.8, 6.5)"/>
        <Scope name="Shaft" move="(0, 3, 0)" size="(girth, 9, girth)" material="WallFinish">
          <Cylinder sides="8" taper="0.68" smooth="false" omit="top bottom"/>
        </Scope>
        <Scope name="Cap" move="(0, 12, 0)" size="(girth * 0.82, 3, girth * 0.82)" material="RoofFinish">
          <Cone sides="8" smooth="false"/>
        </Scope>
        <For times="4" index="sail" move="(0, 11.4, girth / 2 + 0.2)" size="(1, 6.6, 0.1)">
          <Scope name="Sail" roll="sail * 90 + 20 + 50 * random('wind')">
            <Rectangle move="(0.7, 1.2, 0)" size="(1.4, 5.3, 0)" both="true" material="@PaleCloth"/>
            <Scope name="Ornament" material="@Timber">
              <Box size="(0.2, height, 0.2)"/>
              <Repeat axis="y" every="0.9" move="(0.7, 1.2, 0.04)" size="(1.4, 5.4, 0)">
                <Rectangle size="(width, 0.07, 0)"/>
              </Repeat>
            </Scope>
          </Scope>
        </For>
        <Scope name="Ornament" move="(0, 11.15, girth * 0.4)" size="(0.5, 0.5, girth * 0.35)" material="@Timber">
          <Box/>
        </Scope>
      </Scope>
    </Method>
  </Class>

  <Class name="Building" description="What all blueprints share">
    <Property name="Width" type="Number" default="8" min="4" max="16" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="30" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="6"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="StepsHeight" type="Number" default="0.3" min="0" max="1.5" unit="m"/>
    <Property name="Resource" type="Number" default="0" min="0" max="15"
              description="Its index among the catalogue's resources"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="RoofPitch" type="Number" default="45" min="0" max="65" unit="°"/>
    <Property name="Jetty" type="Number" default="0" min="0" max="0.6" unit="m"/>
    <Property name="Parapet" type="Number" default="0" min="0" max="1.2" unit="m"/>
    <Property name="WindowWidth" type="Number" default="1" min="0.3" max="1.6" unit="m"/>
    <Property name="Plans" type="Points" default="[(0, 0, 2), (1, 1, 0)]"
              description="For each wing of each plan: (left, back, level), then (right, front, the side it leans on)"/>
    <Property name="WingCount" type="Number" default="1" description="Of each plan"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>

    <Method name="Plinth" description="For a building that is brought whole">
      <Box size="(Width, 0.02, Depth)" footing="Footing" omit="bottom" material="BaseFinish"/>
      <Scope name="Steps" side="front"><Call method="Doorsteps"/></Scope>
    </Method>

    <Method name="Doorsteps">
      <Parameter name="_breadth" type="Number" default="1.7"/>
      <For times="ceil(StepsHeight / 0.3)" index="step" count="steps" material="BaseFinish">
        <Box move="(0, -step * StepsHeight / steps, 0)" size="(_breadth, 0, (step + 1) * 0.95 / max(steps, 2))"
             anchor="(0.5, 0, 0)" footing="StepsHeight + 0.3" omit="back bottom"/>
      </For>
    </Method>

    <Method name="Wings">
      <Parameter name="_floors" type="Number" default="Storeys"/>
      <Parameter name="_tall" type="Number" default="1" description="Its storeys, against a house's"/>
      <Parameter name="_door" type="Vector" default="(1.15, 2.15, 0)"/>
      <Parameter name="_blind" type="Number" default="0.15" description="The share of its bays with no window"/>
      <Parameter name="_hearth" type="Boolean" default="true"/>
      <!-- A small lot has room for only the first plan. -->
      <Let name="plans" value="min(Width, Depth) > 6.8 ? count(Plans) / 2 / WingCount : 1"/>
      <Let name="first" value="floor(random('plan') * plans) * 2 * WingCount"/>
      <Let name="lift" value="(StoreyHeight + 0.25 * random('storey height')) * _tall"/>
      <Let name="levels" value="(max(1, floor(_floors / 2)), _floors, ceil(_floors * 1.6 + 1))"/>
      <Let name="jetty" value="Resource == 0 and _tall == 1 ? Jetty : 0"/>
      <Scope name="Steps" side="front">
        <Call method="Doorsteps"><ParameterMapping name="_breadth" value="_door.x + 0.55"/></Call>
      </Scope>
      <Scope name="Door" side="front" size="_door" material="DoorFinish"/>
      <For times="WingCount" index="wing">
        <Let name="low" value="Plans[first + 2 * wing]"/>
        <Let name="high" value="Plans[first + 2 * wing + 1]"/>
        <Let name="floors" value="pick(low.z - 1, levels.x, levels.y, levels.z)"/>
        <Let name="middle" value="(Width * (low.x + high.x - 1) / 2, 0, Depth * (low.y + high.y - 1) / 2)"/>
        <Let name="extent" value="(Width * (high.x - low.x), floors * lift, Depth * (high.y - low.y))"/>
        <Let name="jut" value="high.y == 1 and floors > 1 and 3 > low.z ? jetty : 0"/>
        <Scope name="Wing" when="low.z > 0" move="middle" size="extent" material="WallFinish">
          <Scope name="Body">
            <Scope name="Foundation" size="(width + 0.1, 0.3, depth + 0.1)" footing="Footing" material="BaseFinish">
              <Box omit="bottom"/>
            </Scope>
            <Repeat axis="y" every="lift" index="storey">
              <Let name="stoneBase" value="storey == 0 and floors > 1 and random('stone base') > 0.55"/>
              <Scope name="Storey" size="(width, height, depth + (storey > 0 ? jut : 0))" anchor="(0.5, 0, 0)">
                <Scope name="Walls" size="size + (0, storey == floors - 1 ? Parapet : 0, 0)"
                       material="stoneBase ? BaseFinish : WallFinish">
                  <Box omit="top bottom" footing="storey == 0 ? Footing - 0.02 : 0"/>
                  <Scope name="Ornament" when="jut > 0 and storey == 1"><Rectangle side="bottom"/></Scope>
                </Scope>
                <Sides index="side">
                  <Let name="joined"
                       value="side == 1 and JoinedRight and high.x == 1 or side == 3 and JoinedLeft and low.x == 0"/>
                  <Scope name="Facade" when="not joined and high.z != side + 1">
                    <Let name="run" value="width"/>
                    <Let name="hasDoor" value="side == 0 and high.y == 1 and 0.5 > low.x and high.x > 0.5"/>
                    <Let name="bays"
                         value="hasDoor ? 2 * floor(run / 5.6) + 1 : max(1, round(run / (2.5 + 0.5 * _tall)))"/>
                    <Scope name="Framing" when="not stoneBase"/>
                    <Repeat axis="x" every="run / bays" index="bay">
                      <Let name="along" value="((bay + 0.5) / bays - 0.5) * run"/>
                      <Let name="outside"
                           value="middle + pick(side, (along, 0, extent.z / 2 + 0.3), (extent.x / 2 + 0.3, 0, -along),
                                  (-along, 0, -extent.z / 2 - 0.3), (-extent.x / 2 - 0.3, 0, along))"/>
                      <Let name="open"
                           value="(side == 0 and 0.4 > _blind or vary('blind') > _blind) and not (storey == 0
                                  and hasDoor and (_door.x + WindowWidth) / 2 + 0.3 > abs(outside.x))"/>
                      <For times="WingCount" index="other">
                        <Let name="from" value="Plans[first + 2 * other]"/>
                        <Let name="to" value="Plans[first + 2 * other + 1]"/>
                        <Let name="share" value="outside / (Width, 1, Depth) + 0.5"/>
                        <If test="other != wing and from.z > 0 and share.x > from.x - 0.03 and to.x + 0.03 > share.x
                                  and share.z > from.y - 0.02 and to.y + 0.02 > share.z
                                  and pick(from.z - 1, levels.x, levels.y, levels.z) + 1 / _tall > storey + 0.4">
                          <Set name="open" value="false"/>
                        </If>
                      </For>
                      <Scope name="Window" when="open" move="(0, 1.05 * _tall, 0)" material="@Glass"
                             size="(min(WindowWidth, width * 0.4), (lift / _tall - 1.75) * _tall, 0)"/>
                    </Repeat>
                  </Scope>
                </Sides>
              </Scope>
            </Repeat>
          </Scope>
          <Scope name="Spire" when="low.z == 3" at="(0.5, 1, 0.5)" size="(width, min(width, depth), depth)"
                 material="RoofFinish"/>
          <!-- The ridge runs along the frame's X. A narrow wing runs its roof on into that of the wing it leans on. -->
          <Let name="endOn" value="high.z > 0 and RoofPitch > 5 and 5.5 > (high.z % 2 == 1 ? width : depth)"/>
          <Let name="gabled" value="endOn ? high.z % 2 == 1 : depth > width * (0.9 + 0.35 * random('ridge'))"/>
          <Let name="span" value="gabled ? width : depth + jut"/>
          <Let name="more" value="endOn ? span / 2 : 0"/>
          <Let name="rise" value="span / 2 * tan(RoofPitch * (1 - 0.08 * random('pitch'))) + Parapet"/>
          <Scope name="Roof" when="3 > low.z" turn="gabled ? 90 : 0"
                 move="(0, height, jut / 2) + more / 2 * pick(high.z - 1, (0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))"
                 size="((gabled ? depth + jut : width) + more, rise, span)">
            <Scope name="Covering"/>
            <Scope name="Dormers" when="_hearth and rise > 3.3 and width > 6.5 and random('dormers') > 0.35"/>
            <Scope name="Rooftop" when="wing == 0"/>
            <Scope name="Chimney" when="_hearth and wing == 0 and random('chimney') > 0.15" material="BaseFinish"
                   size="(0.8, rise * 0.5 + 0.9, 0.8)" at="(0.15 + 0.7 * random('chimney place'), 0.55, 0.4)"/>
          </Scope>
        </Scope>
      </For>
    </Method>

    <Method name="Shell" description="A wing's walls, from afar">
      <Box size="size + (0, Parapet, 0)" footing="Footing" omit="top bottom"/>
    </Method>
  </Class>

  <!-- Trim goes first, then the openings. The roof's shape and the colours stay to the last. -->
  <Lod level="1" class="Cottage, House, Shop, Inn, Smithy, Barn, Mill, Tower, Hall, Temple, Keep">
    <Delete><Pointcut expression="->.Ornament"/></Delete>
    <Delete><Pointcut expression="->.Steps"/></Delete>
    <Substitute>
      <Pointcut expression="->.Window"><ExtrudeMethod method="Plain.Panel"/></Pointcut>
      <Pointcut expression="->.Door"><ExtrudeMethod method="Plain.Panel" move="(0, 0, 0.05)"/></Pointcut>
      <Pointcut expression="->.Beam"><ExtrudeMethod method="Plain.Panel"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Cottage, House, Shop, Inn, Smithy, Barn, Mill, Tower, Hall, Temple, Keep">
    <Delete>
      <Pointcut expression="->.Framing"/>
      <Pointcut expression="->.Foundation"/>
      <Pointcut expression="->.Dormers"/>
      <Pointcut expression="->.Detail"/>
    </Delete>
  </Lod>
  <Lod level="3" class="Cottage, House, Shop, Inn, Smithy, Barn, Mill, Tower, Hall, Temple, Keep">
    <Substitute>
      <Pointcut expression="->.Body"><ExtrudeMethod method="Building.Shell"/></Pointcut>
    </Substitute>
    <Substitute>
      <Pointcut expression="->.Slabs"><ExtrudeMethod method="Roofs.Slopes"/></Pointcut>
      <Pointcut expression="->.Deck"><ExtrudeMethod method="Roofs.Lid"/></Pointcut>
      <Pointcut expression="->.Vault"><ExtrudeMethod method="Roofs.CoarseDome"/></Pointcut>
    </Substitute>
    <Delete>
      <Pointcut expression="->.Chimney"/>
      <Pointcut expression="->.Door"/>
      <Pointcut expression="->.Canopy"/>
      <Pointcut expression="->.Balcony"/>
      <Pointcut expression="->.Shopfront"/>
      <Pointcut expression="->.Sign"/>
    </Delete>
  </Lod>
  <Lod level="physics" class="Cottage, House, Shop, Inn, Smithy, Barn, Mill, Tower, Hall, Temple, Keep">
    <Substitute>
      <Pointcut expression="->.Body"><ExtrudeMethod method="Plain.Cuboid" footing="Footing"/></Pointcut>
    </Substitute>
    <Delete>
      <Pointcut expression="->.Chimney"/>
      <Pointcut expression="->.Door"/>
      <Pointcut expression="->.Dormers"/>
      <Pointcut expression="->.Sign"/>
    </Delete>
    <Delete><Pointcut expression="->.Ornament"/></Delete>
    <Delete><Pointcut expression="->.Detail"/></Delete>
  </Lod>
</Library>
