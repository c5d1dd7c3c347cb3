<?xml version="1.0" encoding="UTF-8"?>
<!--
The blueprints of ordinary buildings. They place the mass of a building and leave empty scopes, into which a style
weaves its blocks. The origin is the middle of the floor, and the door faces the front.
-->
<Library version="1">
  <Record name="Wing" description="One rectangle of one of a style's floor plans, in shares of the lot">
    <Field name="plan" type="Number" default="0"/>
    <Field name="level" type="Choice" of="WingLevel" default="full"/>
    <Field name="left" type="Number" default="0"/>
    <Field name="right" type="Number" default="1"/>
    <Field name="back" type="Number" default="0"/>
    <Field name="front" type="Number" default="1"/>
  </Record>
  <Choice name="WingLevel" options="low full tower"/>

  <Class name="Cottage" tags="building" budget="6400 1700 320 170"
         description="A low house among gardens">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Doorside" when="random('doorside') above 0.4" move="(2, -0.25, 0)" size="(1, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="House" tags="building" budget="10900 3000 380 170"
         description="A town house">
    <Property name="Climbers" type="Number" default="0.38" min="0" max="1"/>
    <Property name="Width" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Balcony" when="Storeys above 1 and width above 4 and random('balcony') above 0.55"
                 move="(0, 3.25, 0)" size="(2.6, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Shop" tags="building wares" budget="19000 4600 640 170"
         description="A town house with a counter under an awning">
    <Property name="Width" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings"/>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Shopfront" size="(width - 0.6, 2.85, 0)"/>
          <Scope name="Sign" at="(0.04, 0, 0)" move="(0, 3.3, 0)" size="(0.1, 0.8, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Inn" tags="building wares" budget="19000 4700 560 180"
         description="A large house with a sign, lanterns and barrels">
    <Property name="Width" type="Number" default="10" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="12" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(1.5, 2.3, 0)"/>
        </Call>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Sign" move="(1.3, 3.2, 0)" size="(0.1, 1, 0)"/>
          <Scope name="Doorlights" move="(0, 1.9, 0)" size="(2.3, 0.5, 0)"/>
          <Scope name="Doorside" move="(-2.4, -0.25, 0)" size="(1, 1, 0)"/>
          <Scope name="Balcony" when="Storeys above 2" move="(0, 6.3, 0)" size="(3.4, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Smithy" tags="building" budget="4000 1000 250 170"
         description="A workshop with a wide door and a forge">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Enterable" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(2.1, 2.3, 0)"/>
          <ParameterMapping name="_blind" value="0.55"/>
          <ParameterMapping name="_hearth" value="false"/>
        </Call>
        <Polygon outline="Footprint">
          <Scope name="Forge" when="inside()" at="(0.16, 0, 0.62)" size="(1.9, Storeys * 3 + 5.2, 1.7)">
            <Flue when="Enterable"/>
          </Scope>
        </Polygon>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Workbench" move="(2.3, -0.25, 0)" size="(1, 1, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Barn" tags="building" budget="2500 700 160 100"
         description="Tall, with a cart door and hardly a window">
    <Property name="Width" type="Number" default="9" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="11" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_door" value="(3, 3.1, 0)"/>
          <ParameterMapping name="_blind" value="0.85"/>
          <ParameterMapping name="_tall" value="1.45"/>
          <ParameterMapping name="_hearth" value="false"/>
        </Call>
        <Frame move="DoorAt" size="(Frontage, 3, 0)">
          <Scope name="Hay" move="(2.9, -0.25, 0)" size="(1.4, 1.2, 0)"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Tower" tags="building" budget="13500 3200 340 130"
         description="A tower house">
    <Property name="Width" type="Number" default="7" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="7" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="3" min="1" max="60"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Building.Wings">
          <ParameterMapping name="_blind" value="0.45"/>
        </Call>
      </Scope>
    </Method>
  </Class>

  <Class name="Mill" tags="building" budget="2500 900 300 190"
         description="A tower mill, with its sails over the door">
    <Property name="Width" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="1" min="1" max="60"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Method name="BuildMesh">
      <Scope name="Whole" size="(Width, Storeys * 3 + 2, Depth)">
        <Call method="Construction.Begin"/>
        <Let name="girth" value="min(min(Width, Depth), 7.5)"/>
        <Polygon sides="8" move="DoorAt" size="(girth, 11, girth)" anchor="(0.5, 0, 1)" at="(0.5, 0, 0.5)">
          <Scope name="Volume" material="WallFinish">
            <Call method="Construction.Stages">
              <ParameterMapping name="_storeys" value="3"/>
              <ParameterMapping name="_setback" value="girth * 0.06"/>
              <ParameterMapping name="_look" value="Look(blind: 0.65, scale: 0.8, framed: false)"/>
            </Call>
            <Scope name="Cap" at="(0.5, 1, 0.5)" size="(girth * 0.9, 3.2, girth * 0.9)" material="RoofFinish">
              <Lathe profile="[(1, 0, 0), (0.86, 0.4, 0), (0.5, 0.78, 0), (0, 1, 0)]" sides="8" smooth="false"/>
            </Scope>
          </Scope>
          <Scope name="Sails" move="(0, 11.6, girth / 2 + 0.35)" size="(1, 6.8, 0.1)">
            <For times="4" index="sail">
              <Scope name="Sail" move="(0, 0, 0.01 * sail)" roll="sail * 90 + 20 + 50 * random('wind')">
                <Rectangle move="(0.8, 1.2, 0)" size="(1.4, 5.4, 0)" both="true" material="@PaleCloth"/>
                <Scope name="Ornament" material="@Timber">
                  <Box size="(0.2, height, 0.2)"/>
                  <Repeat axis="y" every="0.9" move="(0.8, 1.2, 0.04)" size="(1.4, 5.4, 0)">
                    <Rectangle size="(width, 0.07, 0)"/>
                  </Repeat>
                </Scope>
              </Scope>
            </For>
            <Scope name="Ornament" move="(0, -0.25, -0.7)" size="(0.5, 0.5, 2)" material="@Timber"><Box/></Scope>
          </Scope>
        </Polygon>
      </Scope>
    </Method>
  </Class>

  <Class name="Building" description="What the blueprints of houses share">
    <Property name="Width" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Jetty" type="Number" default="0" min="0" max="0.6" unit="m"/>
    <Property name="Hearth" type="Boolean" default="false"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="Drawn" type="Boolean" default="false"/>
    <Property name="PlanWings" type="Records" of="Wing" default="[Wing()]"
              description="The style's floor plans, in order"/>

    <Method name="Plinth" description="For a building that is brought whole">
      <Polygon outline="Footprint" size="(Width, 0.02, Depth)" footing="Footing" material="BaseFinish">
        <Fill kind="wall top"/>
      </Polygon>
      <Call method="Construction.Begin"><ParameterMapping name="Climbers" value="0"/></Call>
    </Method>

    <Method name="Doorsteps">
      <Parameter name="_breadth" type="Number" default="1.7"/>
      <Call method="Construction.Doorsteps"><ParameterMapping name="_breadth" value="_breadth"/></Call>
    </Method>

    <Method name="Wings" description="Builds one of the style's floor plans on the footprint">
      <Parameter name="_floors" type="Number" default="Storeys"/>
      <Parameter name="_tall" type="Number" default="1" description="Its storeys, against a house's"/>
      <Parameter name="_door" type="Vector" default="(1.15, 2.15, 0)"/>
      <Parameter name="_blind" type="Number" default="0.12" description="The share of its bays with no window"/>
      <Parameter name="_hearth" type="Boolean" default="true"/>
      <Call method="Construction.Begin"/>
      <!-- A small lot has room for only the first plan. -->
      <Let name="plans" value="min(Width, Depth) above 6.8 ? PlanWings[count(PlanWings)].plan + 1 : 1"/>
      <Let name="plan" value="floor(random('plan') * plans)"/>
      <Let name="look" value="Look(door: _door, blind: _blind, scale: sqrt(_tall), jetty: _tall is 1 ? Jetty : 0)"/>

      <For times="3" index="level">
        <Let name="cells" value="[]"/>
        <For times="count(PlanWings)" index="index" when="not Drawn">
          <If test="PlanWings[index].plan is plan and PlanWings[index].level is level">
            <Let name="wing" value="PlanWings[index]"/>
            <Append name="cells" value="[(wing.left, 0, wing.back), (wing.right, 0, wing.back),
                                         (wing.right, 0, wing.front), (wing.left, 0, wing.front),
                                         (wing.left, 0, wing.back)]"/>
          </If>
        </For>
        <!-- A drawn footprint is filled to the full height. -->
        <If test="Drawn ? level is WingLevel.full : count(cells) above 0">
          <Let name="storeys"
               value="pick(level, max(1, floor(_floors / 2)), _floors, min(ceil(_floors * 1.6 + 1), 60))"/>
          <Let name="eaves" value="0"/>
          <Call method="Construction.Measure">
            <ParameterMapping name="_storeys" value="storeys"/>
            <ParameterMapping name="_total"><Var name="eaves"/></ParameterMapping>
          </Call>
          <Set name="Hearth" value="_hearth and level is WingLevel.full"/>
          <Polygon outline="Footprint" size="(Width, eaves * _tall, Depth)">
            <Crop outline="cells" fit="true">
              <Scope name="Wing">
                <Scope name="Volume" material="WallFinish">
                  <Call method="Construction.Walls">
                    <ParameterMapping name="_storeys" value="storeys"/>
                    <ParameterMapping name="_look"><Var name="look"/></ParameterMapping>
                  </Call>
                  <!-- Each level differs by a hair, so that no two roofs have edges in one plane. -->
                  <Offset by="0.004 * level" party="-0.004 * level" street="storeys above 1 ? look.jetty : 0">
                    <Frame at="(0.5, 1, 0.5)" size="(width, min(width, depth) / 2, depth)">
                      <Scope name="Spire" when="level is WingLevel.tower" size="size * (1, 2, 1)"/>
                      <Scope name="Covering" when="level is not WingLevel.tower"/>
                      <Scope name="Rooftop" when="Hearth"/>
                    </Frame>
                  </Offset>
                </Scope>
              </Scope>
            </Crop>
          </Polygon>
        </If>
      </For>
    </Method>
  </Class>
</Library>
