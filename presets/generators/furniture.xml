<?xml version="1.0" encoding="UTF-8"?>
<!--
Furniture for old buildings. Each method fills the box that its style's row gives it, with its back to any wall. Its
collider is that box.
-->
<Library version="1">
  <Material name="Linen" colour="#f1ebdc"/>
  <Material name="Pewter" colour="#a9adb0" metal="0.5" rough="0.45"/>
  <Material name="Wax" colour="#f3e7c4"/>
  <Material name="ScrubbedWood" colour="#c49a66" pattern="planks"/>

  <Class name="Furniture">
    <Property name="JoineryFinish" type="Material" default="@Joinery"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>

    <!-- Parts that several pieces share -->

    <Method name="Board" description="A top on four legs">
      <Box size="(width, 0.06, depth)" anchor="(0.5, 1, 0.5)"/>
      <For times="4" index="leg" inset="(0.07, 0, 0.05)" material="JoineryFinish">
        <Box size="(0.07, height - 0.06, 0.07)" anchor="(leg % 2, 0, floor(leg / 2))" omit="top bottom"/>
      </For>
    </Method>

    <Method name="Candle">
      <Cylinder size="(0.045, 0.15, 0.045)" sides="4" omit="top bottom" material="@Wax"/>
      <Cone move="(0, 0.15, 0)" size="(0.04, 0.08, 0.04)" sides="3" omit="bottom" material="@Flame"/>
    </Method>

    <Method name="Meal" description="A plate and a mug, on top of the frame">
      <Frame at="(0.2 + 0.6 * vary('across'), 1, 0.3 + 0.4 * vary('along'))" size="(0.22, 0.025, 0.22)">
        <Cylinder sides="7" omit="bottom" material="@Pewter"/>
        <Cylinder move="(0.18, 0, 0.05)" size="(0.09, 0.13, 0.09)" sides="5" omit="bottom" material="@Terracotta"/>
        <Dome when="vary('bread') above 0.5" size="(0.16, 0.09, 0.12)" sides="5" rings="2" omit="bottom"
              material="@Loaves"/>
      </Frame>
    </Method>

    <Method name="Case" description="Open shelves. Each has a Stock on it.">
      <Box size="(width, height, 0.03)" anchor="(0.5, 0, 0)" omit="bottom" tint="(0.7, 0.7, 0.7)"/>
      <For times="2" index="hand"><Box size="(0.04, height, depth)" anchor="(hand, 0, 0.5)" omit="back bottom"/></For>
      <Box move="(0, height - 0.03, 0)" size="(width + 0.04, 0.05, depth)" omit="back"/>
      <Repeat axis="y" every="0.45" inset="(0.04, 0, 0)">
        <Box move="(0, 0.03, 0)" size="(width, 0.035, depth)" omit="back left right"/>
      </Repeat>
    </Method>

    <Method name="Jug">
      <Lathe profile="[(0.55, 0, 0), (1, 0.5, 0), (0.4, 0.85, 0), (0.55, 1, 0)]" sides="6" omit="bottom"
             material="pick(vary('glaze') * 5, @Terracotta, @BluePaint, @Linen, @Terracotta, @GreenCloth)"/>
    </Method>

    <Method name="Barrel">
      <Lathe profile="[(0.8, 0, 0), (1, 0.33, 0), (1, 0.67, 0), (0.8, 1, 0)]" sides="9" material="@Staves"/>
      <For times="2" index="hoop" material="@Iron">
        <Cylinder move="(0, height * (0.3 + 0.35 * hoop), 0)" size="size * (1.03, 0.05, 1.03)" sides="9"
                  omit="top bottom"/>
      </For>
    </Method>

    <!-- To sit and to eat at -->

    <Method name="Bench">
      <Call method="Board" material="JoineryFinish"/>
      <Socket name="Seat" move="(0, height, 0)"/>
    </Method>

    <Method name="Table" description="It runs from back to front, with a bench on each side">
      <Frame size="(width - 0.8, 0.76, depth)">
        <Call method="Board" material="@ScrubbedWood"/>
        <Repeat axis="z" every="0.7"><Call method="Meal" when="vary('laid') above 0.25"/></Repeat>
        <Repeat axis="z" every="2"><Call method="Candle" at="(0.5, 1, 0.5)" size="(0, 0, 0)"/></Repeat>
      </Frame>
      <For times="2" index="hand">
        <Call method="Bench" at="(0.1 + 0.8 * hand, 0, 0.5)" size="(depth - 0.1, 0.44, 0.3)" turn="90 - 180 * hand"/>
      </For>
    </Method>

    <Method name="RoundTable" description="With stools">
      <Frame size="(width * 0.62, 0.74, depth * 0.62)">
        <Cylinder size="(width, 0.06, depth)" anchor="(0.5, 1, 0.5)" sides="10" material="@ScrubbedWood"/>
        <Lathe size="(0.5, height - 0.05, 0.5)" profile="[(1, 0, 0), (0.25, 0.15, 0), (0.25, 1, 0)]" sides="6"
               omit="top bottom" material="JoineryFinish"/>
        <Call method="Meal" inset="(0.15, 0, 0.15)"/>
        <Call method="Candle" at="(0.35, 1, 0.7)" size="(0, 0, 0)"/>
      </Frame>
      <For times="3" index="stool" material="JoineryFinish">
        <Frame turn="120 * stool + 45 + 30 * vary('pushed')">
          <Lathe move="(0, 0, 0.18 - depth / 2)" size="(0.34, 0.45, 0.34)" sides="6" omit="bottom"
                 profile="[(0.85, 0, 0), (0.5, 0.85, 0), (1, 0.87, 0), (1, 1, 0)]"/>
          <Socket name="Seat" move="(0, 0.45, 0.18 - depth / 2)"/>
        </Frame>
      </For>
    </Method>

    <Method name="LowTable" description="A brass tray among cushions">
      <Lathe size="(width * 0.5, 0.4, depth * 0.5)" profile="[(0.6, 0, 0), (0.45, 0.85, 0), (1, 0.9, 0), (1, 1, 0)]"
             sides="10" omit="bottom" material="@Gold"/>
      <Call method="Jug" move="(0, 0.4, 0)" size="(0.2, 0.3, 0.2)"/>
      <For times="4" index="cushion">
        <Frame turn="90 * cushion + 20 * vary('pushed')">
          <Dome move="(0, 0, 0.26 - depth / 2)" size="(0.56, 0.22, 0.5)" sides="7" rings="2" omit="bottom"
                material="pick(vary('dye') * 4, @RedCloth, @BlueCloth, @OchreCloth, @GreenCloth)"/>
          <Socket name="Seat" move="(0, 0.2, 0.26 - depth / 2)"/>
        </Frame>
      </For>
    </Method>

    <Method name="Divan">
      <Box size="(width, 0.24, depth)" omit="bottom" material="JoineryFinish"/>
      <Box move="(0, 0.24, 0)" size="(width - 0.04, 0.14, depth - 0.04)" omit="bottom" material="@RedCloth"/>
      <Repeat axis="x" every="0.6">
        <Box move="(0, 0.36, 0.16 - depth / 2)" size="(width - 0.06, 0.36, 0.14)" pitch="-14" omit="bottom"
             material="pick(vary('dye') * 3, @BlueCloth, @OchreCloth, @PaleCloth)"/>
      </Repeat>
      <Socket name="Seat" move="(0, 0.38, 0)"/>
    </Method>

    <Method name="Pew">
      <Frame material="JoineryFinish">
        <Box move="(0, 0.4, 0)" size="(width, 0.05, depth - 0.1)" omit="left right"/>
        <Box move="(0, 0.45, 0.05 - depth / 2)" size="(width, height - 0.5, 0.05)" omit="left right"/>
        <For times="2" index="end"><Box at="(end, 0, 0.5)" size="(0.06, height, depth)" omit="bottom"/></For>
        <Socket name="Seat" move="(0, 0.45, 0)"/>
      </Frame>
    </Method>

    <Method name="Throne" description="On a dais, under a cloth">
      <Box size="(width, 0.16, depth)" omit="bottom" material="BaseFinish"/>
      <Box move="(0, 0.16, -0.15)" size="(width - 0.6, 0.16, depth - 0.3)" omit="bottom" material="@RedCloth"/>
      <Frame move="(0, 0.32, -0.25)" size="(0.8, 0.45, 0.7)" material="JoineryFinish">
        <Box omit="bottom"/>
        <Box at="(0.5, 1, 0.55)" size="(0.62, 0.06, 0.58)" omit="bottom" material="@RedCloth"/>
        <Box size="(width + 0.02, 1.6, 0.1)" anchor="(0.5, 0, 0)" move="(0, 0, -0.01)" omit="bottom"/>
        <For times="2" index="arm">
          <Box at="(arm, 0, 0.52)" size="(0.1, 0.74, depth)" omit="bottom"/>
          <Cone at="(arm, 0, 0.05)" move="(0, 1.6, 0)" size="(0.14, 0.26, 0.14)" sides="5" material="@Gold"/>
        </For>
        <Socket name="Throne" move="(0, 0.5, 0)"/>
      </Frame>
      <Frame move="(0, 0.32, 0.03)" size="(1.5, height - 0.32, 0)" anchor="(0.5, 0, 0)" material="@BlueCloth">
        <Rectangle both="true"/>
        <Box at="(0.5, 1, 0)" size="(width + 0.1, 0.16, 0.8)" anchor="(0.5, 1, 0)" material="@Gold"/>
      </Frame>
    </Method>

    <!-- To sleep in, and to keep things in -->

    <Method name="Bed">
      <Frame material="JoineryFinish">
        <Box move="(0, 0.18, 0)" size="(width, 0.16, depth - 0.1)"/>
        <Box size="(width + 0.02, height, 0.07)" anchor="(0.5, 0, 0)" omit="bottom"/>
        <Box size="(width + 0.02, 0.62, 0.07)" anchor="(0.5, 0, 1)" omit="bottom"/>
      </Frame>
      <Box move="(0, 0.34, 0)" size="(width - 0.08, 0.14, depth - 0.14)" omit="bottom front back" material="@Linen"/>
      <Box move="(0, 0.3, 0.26)" size="(width + 0.03, 0.22, depth - 0.66)" omit="bottom front"
           material="pick(vary('dye') * 4, @RedCloth, @BlueCloth, @GreenCloth, @OchreCloth)"/>
      <Dome move="(0, 0.47, 0.32 - depth / 2)" size="(width * 0.7, 0.14, 0.42)" sides="6" rings="2" omit="bottom"
            material="@Linen"/>
      <Socket name="Bed" move="(0, 0.52, 0)"/>
    </Method>

    <Method name="Chest">
      <Box size="(width, height * 0.7, depth)" omit="bottom top" material="JoineryFinish"/>
      <Box at="(0.5, 0.7, 0.5)" size="(width + 0.03, height * 0.3, depth + 0.03)" material="JoineryFinish"/>
      <For times="2" index="strap" material="@Iron">
        <Box at="(0.2 + 0.6 * strap, 0, 0.5)" size="(0.05, height + 0.01, depth + 0.05)" omit="bottom back"/>
      </For>
      <Socket name="Container" move="(0, height, 0)"/>
    </Method>

    <Method name="Shelves" description="Of jugs and cloth">
      <Call method="Case" material="JoineryFinish"/>
      <Repeat axis="y" every="0.45" inset="(0.07, 0, 0.03)">
        <Repeat axis="x" every="0.3" move="(0, 0.065, 0)">
          <Let name="stock" value="vary('stock')"/>
          <Call method="Jug" when="stock below 0.4" size="(0.22, 0.18 + 0.3 * stock, 0.22)"/>
          <Box when="stock above 0.62" size="(0.24, stock * 0.5 - 0.2, depth - 0.04)" omit="back bottom"
               material="pick(vary('dye') * 5, @RedCloth, @BlueCloth, @Linen, @Sacking, @OchreCloth)"/>
        </Repeat>
      </Repeat>
    </Method>

    <Method name="Bookcase">
      <Call method="Case" material="JoineryFinish"/>
      <Repeat axis="y" every="0.45" inset="(0.05, 0, 0.04)">
        <Repeat axis="x" every="0.13" move="(0, 0.065, 0)">
          <Box when="vary('lent') above 0.2" size="(width - 0.01, 0.22 + 0.12 * vary('tall'), depth)" omit="back bottom"
               material="pick(vary('dye') * 5, @RedCloth, @BrownCloth, @BlueCloth, @GreenCloth, @OchreCloth)"/>
        </Repeat>
      </Repeat>
    </Method>

    <Method name="Casks" description="On their sides, in a rack">
      <Box size="(width, 0.2, depth * 0.7)" omit="bottom" material="JoineryFinish"/>
      <For times="3" index="cask">
        <Call method="Barrel" move="((cask - 1) * width / 4, 0.52 + 0.54 * (cask % 2), -depth / 2)"
              size="(width * 0.47, depth, width * 0.47)" pitch="90"/>
      </For>
    </Method>

    <Method name="Jar"><Call method="Jug"/></Method>

    <Method name="Crates">
      <Call method="Crate" size="(width, height * 0.55, depth)"/>
      <Call method="Crate" when="vary('stacked') above 0.3" at="(0.5, 0.55, 0.5)" size="size * (0.7, 0.45, 0.7)"
            turn="30 * vary('turn') - 15"/>
    </Method>

    <Method name="Crate">
      <Box omit="bottom" material="@Decking"/>
      <For times="2" index="band" material="@Staves">
        <Box move="(0, band * (height - 0.09), 0)" size="(width + 0.03, 0.08, depth + 0.03)"/>
      </For>
    </Method>

    <Method name="Sacks">
      <Repeat axis="x" every="0.5">
        <Lathe size="(width, height * (0.8 + 0.2 * vary('full')), depth)" sides="6" omit="bottom" material="@Sacking"
               profile="[(0.85, 0, 0), (1, 0.35, 0), (0.8, 0.72, 0), (0.25, 0.88, 0), (0.45, 1, 0)]"/>
      </Repeat>
    </Method>

    <Method name="Hay">
      <Repeat axis="y" every="0.5" material="@Straw">
        <Box size="size * (0.85 + 0.15 * vary('short'), 1, 0.92)" turn="10 * vary('turn') - 5" omit="bottom"/>
      </Repeat>
    </Method>

    <!-- To work at -->

    <Method name="Counter" description="With low shelves against the wall, and room for its keeper between">
      <Call method="Shelves" size="(width, 0.9, 0.3)" anchor="(0.5, 0, 0)"/>
      <Frame size="(width, 1, 0.5)" anchor="(0.5, 0, 1)" material="JoineryFinish">
        <Box inset="(0.04, 0, 0.04)" omit="top bottom"/>
        <Box at="(0.5, 1, 0.5)" size="(width, 0.06, depth + 0.04)" material="@ScrubbedWood"/>
        <Repeat axis="x" every="0.8" size="(width, height + 0.06, depth)">
          <Box at="(0.5, 0, 1)" move="(0, 0.15, -0.04)" size="(width - 0.16, 0.68, 0.03)" omit="back"
               tint="(0.8, 0.8, 0.8)"/>
          <Call method="Meal" when="vary('laid') above 0.3" inset="(0.1, 0, 0)"/>
        </Repeat>
        <Call method="Candle" at="(0.08, 1.06, 0.5)" size="(0, 0, 0)"/>
        <Socket name="Keeper" move="(0, 0, -0.6)"/>
      </Frame>
    </Method>

    <Method name="Display" description="A table of wares">
      <Frame size="(width, 0.78, depth)">
        <Call method="Board" material="JoineryFinish"/>
        <Repeat axis="x" every="0.6" at="(0.5, 1, 0.5)" size="(width - 0.1, 0.22, depth - 0.15)">
          <Let name="trade" value="vary('trade')"/>
          <Call method="Wares.Tray" when="trade below 0.35" inset="(0.03, 0, 0.03)"/>
          <Call method="Wares.Bolts" when="trade above 0.35 and trade below 0.7"/>
          <Call method="Wares.Crocks" when="trade above 0.7"/>
        </Repeat>
      </Frame>
    </Method>

    <Method name="Worktable">
      <Frame size="(width, 0.82, depth)">
        <Call method="Board" material="@ScrubbedWood"/>
        <Call method="Wares.Tray" at="(0.25, 1, 0.5)" size="(0.45, 0.2, 0.4)"/>
        <Call method="Jug" at="(0.78, 1, 0.4)" size="(0.24, 0.3, 0.24)"/>
      </Frame>
      <Socket name="Work" move="(0, 0, depth / 2 + 0.3)" turn="180"/>
    </Method>

    <Method name="Desk" description="With a stool">
      <Frame size="(width, 0.76, depth - 0.35)" anchor="(0.5, 0, 0)">
        <Call method="Board" material="JoineryFinish"/>
        <Box at="(0.45, 1, 0.55)" size="(0.42, 0.03, 0.3)" turn="12" omit="bottom" material="@Linen"/>
        <Call method="Candle" at="(0.85, 1, 0.3)" size="(0, 0, 0)"/>
      </Frame>
      <Call method="Bench" size="(0.42, 0.45, 0.34)" anchor="(0.5, 0, 1)"/>
    </Method>

    <Method name="Oven">
      <Box size="(width, 0.8, depth)" omit="bottom" material="BaseFinish"/>
      <Dome move="(0, 0.8, 0)" size="(width, height - 0.8, depth)" sides="8" rings="3" omit="bottom"
            material="@Terracotta"/>
      <Frame move="(0, 0.8, depth / 2 - 0.16)" size="(0.55, 0.36, 0.3)">
        <Box omit="bottom back" material="BaseFinish"/>
        <Rectangle at="(0.5, 0, 1.02)" size="(0.38, 0.26, 0)" material="@Soot"/>
        <Rectangle at="(0.5, 0, 1.04)" size="(0.3, 0.06, 0)" material="@Flame"/>
      </Frame>
      <Light move="(0, 1, depth / 2 + 0.3)" colour="colour(@Flame)" range="3.5" candela="3"/>
    </Method>

    <Method name="Anvil">
      <Cylinder size="(0.55, 0.55, 0.55)" sides="7" omit="bottom" material="@Bark"/>
      <Box move="(0, 0.55, 0)" size="(0.3, 0.16, 0.2)" omit="bottom" material="@Iron"/>
      <Box move="(0, 0.71, 0)" size="(width, 0.13, 0.24)" material="@Iron"/>
      <Socket name="Work" move="(0, 0, depth / 2 + 0.3)" turn="180"/>
    </Method>

    <Method name="Millstones">
      <Cylinder size="(width, 0.5, depth)" sides="8" smooth="false" omit="bottom" material="JoineryFinish"/>
      <Cylinder move="(0, 0.5, 0)" size="(width * 0.8, 0.3, depth * 0.8)" sides="12" omit="bottom" material="@Rock"/>
      <Cylinder move="(0, 0.8, 0)" size="(0.3, height - 0.8, 0.3)" sides="4" taper="2.8" smooth="false"
                material="@ScrubbedWood"/>
    </Method>

    <Method name="Rack" description="Of spears and a shield">
      <For times="2" index="rail" material="JoineryFinish">
        <Box move="(0, 0.1 + rail * 1.1, 0)" size="(width, 0.08, depth - 0.1)"/>
      </For>
      <Repeat axis="x" every="0.22">
        <Box size="(0.035, height - 0.25, 0.035)" omit="top bottom" material="@ScrubbedWood"/>
        <Cone move="(0, height - 0.25, 0)" size="(0.09, 0.25, 0.03)" sides="4" omit="bottom" material="@Pewter"/>
      </Repeat>
      <Dome move="(0, 0.75, 0.08)" size="(0.62, 0.08, 0.62)" pitch="90" sides="10" rings="2"
            material="pick(vary('arms') * 2, @RedPaint, @BluePaint)"/>
    </Method>

    <Method name="Altar" description="On a step, before a screen">
      <Box size="(width, 0.18, depth)" omit="bottom" material="BaseFinish"/>
      <Frame move="(0, 0.18, -0.1)" size="(width * 0.62, 0.95, 0.8)">
        <Box omit="bottom top" material="@Dressing"/>
        <Box at="(0.5, 0.8, 0.5)" size="(width + 0.12, 0.2, depth + 0.12)" material="@Linen"/>
        <Rectangle at="(0.5, 0.1, 1)" move="(0, 0, 0.07)" size="(0.6, 0.86, 0)" material="@RedCloth"/>
        <Repeat axis="x" every="0.4"><Call method="Candle" at="(0.5, 1, 0.3)" size="(0, 0, 0)"/></Repeat>
        <Light move="(0, 1.6, 0.6)" colour="colour(@Lamplight)" range="7" candela="12"/>
        <Socket name="Altar" move="(0, height, 0)"/>
      </Frame>
      <Repeat axis="x" every="width / 3" index="leaf" move="(0, 0.18, 0)" size="(width * 0.8, height - 0.18, 0.12)"
              anchor="(0.5, 0, 0)">
        <Frame size="(width - 0.04, height * (leaf is 1 ? 0.82 : 0.66), depth)" material="@Gold">
          <Box omit="bottom top"/>
          <GableRoof at="(0.5, 1, 0.5)" size="(depth, width * 0.55, width)" turn="90" omit="bottom"/>
          <Rectangle at="(0.5, 0.45, 1.1)" size="(width - 0.18, height * 0.52, 0)"
                     material="leaf is 1 ? @BlueCloth : @RedCloth"/>
        </Frame>
      </Repeat>
    </Method>

    <!-- Cloth and light -->

    <Method name="Rug">
      <Box size="(width, 0.012, depth)" omit="bottom"
           material="pick(vary('dye') * 3, @RedCloth, @BlueCloth, @GreenCloth)"/>
      <Box size="(width - 0.25, 0.018, depth - 0.25)" omit="bottom left right front back" material="@OchreCloth"/>
      <Box size="(width - 0.4, 0.024, depth - 0.4)" omit="bottom left right front back"
           material="pick(vary('dye') * 3, @PlumCloth, @RedCloth, @BrownCloth)"/>
    </Method>

    <Method name="Hanging">
      <Box size="(width, 0.04, depth)" anchor="(0.5, 1, 0.5)" material="JoineryFinish"/>
      <Frame size="(width - 0.12, height, 0)">
        <Rectangle material="pick(vary('dye') * 3, @RedCloth, @BlueCloth, @GreenCloth)"/>
        <Rectangle move="(0, 0.08, 0.01)" size="(width, 0.07, 0)" material="@OchreCloth"/>
        <Rectangle move="(0, 0, 0.01)" size="width * (0.42, 0.42, 0)" anchor="(0.5, 0.5, 0)" roll="45"
                   material="@OchreCloth"/>
      </Frame>
    </Method>

    <Method name="Sconce">
      <Box size="(0.07, 0.26, 0.02)" anchor="(0.5, 0, 0)" move="(0, 0, -0.04)" omit="back" material="@Iron"/>
      <Box move="(0, 0.08, 0)" size="(0.1, 0.02, depth)" material="@Iron"/>
      <Call method="Candle" move="(0, 0.1, 0.05)"/>
      <Light move="(0, 0.3, 0.25)" colour="colour(@Lamplight)" range="4.5" candela="3"/>
    </Method>

    <Method name="Candlestand">
      <Lathe size="(width, height - 0.23, depth)" sides="5" omit="bottom" material="@Iron"
             profile="[(0.8, 0, 0), (0.1, 0.08, 0), (0.1, 0.94, 0), (1, 1, 0)]"/>
      <For times="3" index="candle">
        <Frame turn="120 * candle"><Call method="Candle" move="(0.1, height - 0.23, 0)"/></Frame>
      </For>
      <Light move="(0, height + 0.1, 0.1)" colour="colour(@Lamplight)" range="5" candela="4"/>
    </Method>

    <Method name="Lantern" description="The frame reaches the ceiling">
      <Box size="(0.02, height, 0.02)" omit="top bottom" material="@Iron"/>
      <Cylinder size="(0.15, 0.2, 0.15)" sides="5" omit="top" material="@Lamplight"/>
      <Cone move="(0, 0.2, 0)" size="(0.24, 0.12, 0.24)" sides="5" material="@Iron"/>
      <Light move="(0, -0.1, 0)" colour="colour(@Lamplight)" range="5.5" candela="6"/>
    </Method>

    <Method name="Chandelier" description="The frame reaches the ceiling">
      <Box size="(0.03, height, 0.03)" omit="top bottom" material="@Iron"/>
      <Lathe size="(width, 0.06, depth)" profile="[(0.88, 0, 0), (1, 0, 0), (1, 1, 0), (0.88, 1, 0), (0.88, 0, 0)]"
             sides="8" smooth="false" omit="top bottom" material="@Iron"/>
      <For times="2" index="spoke" material="@Iron"><Box size="(width - 0.05, 0.03, 0.03)" turn="90 * spoke"/></For>
      <For times="8" index="candle">
        <Frame turn="45 * candle"><Call method="Candle" move="(width * 0.47, 0.06, 0)"/></Frame>
      </For>
      <Light colour="colour(@Lamplight)" range="9" candela="14"/>
    </Method>
  </Class>
</Library>
