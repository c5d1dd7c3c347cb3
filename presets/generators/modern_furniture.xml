<?xml version="1.0" encoding="UTF-8"?>
<!-- Furniture for flats, offices and shops. Each method fills the box that its style's row gives it. -->
<Library version="1">
  <Material name="Laminate" colour="#ecebe6" rough="0.5"/>
  <Material name="Veneer" colour="#c9a273" rough="0.6"/>
  <Material name="Upholstery" colour="#5f7183"/>
  <Material name="Diffuser" colour="#fff6e2" glows="true"/>

  <Class name="ModernFurniture">
    <Method name="Frame" description="A top on steel legs">
      <Box size="(width, 0.04, depth)" anchor="(0.5, 1, 0.5)"/>
      <For times="4" index="leg" inset="(0.04, 0, 0.04)" material="@Iron">
        <Box size="(0.035, height - 0.04, 0.035)" anchor="(leg % 2, 0, floor(leg / 2))" omit="top bottom"/>
      </For>
    </Method>

    <Method name="Chair">
      <Call method="Frame" size="(0.42, 0.46, 0.42)"/>
      <Box move="(0, 0.46, -0.19)" size="(0.42, 0.42, 0.04)" omit="bottom"/>
      <Socket name="Seat" move="(0, 0.46, 0)"/>
    </Method>

    <Method name="Table" description="With four chairs">
      <Call method="Frame" size="(width - 0.7, 0.74, depth)" material="@Veneer"/>
      <Call method="Furniture.Jug" move="(0, 0.74, 0)" size="(0.16, 0.26, 0.16)"/>
      <For times="4" index="chair" material="pick(vary('paint') * 3, @RedPaint, @Laminate, @Upholstery)">
        <Call method="Chair" at="(0.14 + 0.72 * (chair % 2), 0, 0.27 + 0.46 * floor(chair / 2))" size="(0, 0, 0)"
              turn="90 - 180 * (chair % 2)"/>
      </For>
    </Method>

    <Method name="Desk" description="With a screen, and a chair behind it">
      <Call method="Frame" size="(width, 0.73, 0.7)" anchor="(0.5, 0, 1)" material="@Laminate"/>
      <Frame move="(0, 0.73, depth / 2 - 0.2)" material="@Tyre">
        <Box size="(0.1, 0.14, 0.06)" omit="top bottom"/>
        <Box move="(0, 0.12, 0)" size="(0.56, 0.33, 0.03)"/>
      </Frame>
      <Call method="Chair" move="(0, 0, 0.3 - depth / 2)" turn="40 * vary('turn') - 20" material="@Upholstery"/>
    </Method>

    <Method name="Sofa">
      <Frame material="pick(vary('dye') * 4, @Upholstery, @GreenCloth, @OchreCloth, @PlumCloth)">
        <Box size="(width - 0.02, 0.26, depth - 0.04)" omit="bottom" tint="(0.8, 0.8, 0.8)"/>
        <For times="2" index="arm"><Box size="(0.18, 0.58, depth)" anchor="(arm, 0, 0.5)" omit="bottom"/></For>
        <Repeat axis="x" every="0.6" inset="(0.18, 0, 0)">
          <Box move="(0, 0.26, 0.08)" size="(width - 0.02, 0.17, depth - 0.16)" omit="bottom back"/>
          <Box size="(width - 0.02, height, 0.22)" anchor="(0.5, 0, 0)" omit="bottom"/>
        </Repeat>
      </Frame>
      <Socket name="Seat" move="(0, 0.43, 0.1)"/>
    </Method>

    <Method name="Television">
      <Box size="(width, 0.45, depth)" omit="bottom" material="@Veneer"/>
      <Box move="(0, 0.48, 0)" size="(width * 0.8, height - 0.48, 0.05)" material="@Windscreen"/>
    </Method>

    <Method name="Bed">
      <Box size="(width, 0.28, depth)" omit="bottom" material="@Veneer"/>
      <Box size="(width + 0.04, height, 0.06)" anchor="(0.5, 0, 0)" omit="bottom" material="@Upholstery"/>
      <Box move="(0, 0.28, 0)" size="(width - 0.06, 0.2, depth - 0.1)" omit="bottom back" material="@Linen"/>
      <Box move="(0, 0.25, 0.3)" size="(width + 0.03, 0.27, depth - 0.7)" omit="bottom"
           material="pick(vary('dye') * 3, @BlueCloth, @GreenCloth, @OchreCloth)"/>
      <Repeat axis="x" every="0.7" move="(0, 0.47, 0.32 - depth / 2)">
        <Dome size="(0.6, 0.14, 0.4)" sides="6" rings="2" omit="bottom" material="@Linen"/>
      </Repeat>
      <Socket name="Bed" move="(0, 0.52, 0)"/>
    </Method>

    <Method name="Cupboard">
      <Box omit="bottom" material="@Veneer"/>
      <Repeat axis="x" every="0.55" side="front">
        <Box move="(0, 0.08, 0)" size="(width - 0.02, height - 0.11, 0.03)" omit="back" material="@Laminate"/>
        <Box move="(width * 0.35, min(height * 0.7, 1), 0.02)" size="(0.02, 0.14, 0.03)" omit="back" material="@Steel"/>
      </Repeat>
    </Method>

    <Method name="Kitchen" description="Units with a sink and a hob, under cupboards">
      <Call method="Cupboard" size="(width, 0.86, depth - 0.04)"/>
      <Box move="(0, 0.86, 0)" size="(width, 0.04, depth)" material="@GreyPaint"/>
      <Box at="(0.22, 0, 0.5)" move="(0, 0.9, 0)" size="(0.55, 0.012, 0.42)" omit="bottom" material="@Steel"/>
      <Box at="(0.22, 0, 0.15)" move="(0, 0.9, 0)" size="(0.03, 0.25, 0.03)" omit="bottom" material="@Steel"/>
      <Box at="(0.75, 0, 0.5)" move="(0, 0.9, 0)" size="(0.55, 0.012, 0.48)" omit="bottom" material="@Windscreen"/>
      <Box move="(0, 1.45, 0)" size="(width, height - 1.45, 0.33)" anchor="(0.5, 0, 0)" material="@Laminate"/>
      <Socket name="Work" move="(0, 0, depth / 2 + 0.3)" turn="180"/>
    </Method>

    <Method name="Bath">
      <Box size="(width, height - 0.15, depth)" omit="bottom" material="@Basin"/>
      <Sides material="@Laminate"><Box size="(width, height, 0.08)" anchor="(0.5, 0, 0.9)" omit="bottom"/></Sides>
    </Method>

    <Method name="Basin">
      <Lathe size="(width, 0.85, depth)"
             profile="[(0.35, 0, 0), (0.3, 0.75, 0), (1, 0.9, 0), (1, 1, 0), (0.2, 0.88, 0)]"
             sides="8" omit="bottom" material="@Laminate"/>
      <Box move="(0, 1.1, 0)" size="(width, height - 1.1, 0.02)" anchor="(0.5, 0, 0)" material="@Pewter"/>
    </Method>

    <Method name="Shelving" description="Of packets">
      <Call method="Furniture.Case" material="@Laminate"/>
      <Repeat axis="y" every="0.45" inset="(0.06, 0, 0.04)">
        <Repeat axis="x" every="0.3" move="(0, 0.065, 0)">
          <Box size="(width - 0.04, 0.14 + 0.18 * vary('tall'), depth)" omit="back bottom"
               material="pick(vary('brand') * 5, @RedPaint, @BluePaint, @YellowPaint, @Linen, @GreenCloth)"/>
        </Repeat>
      </Repeat>
    </Method>

    <Method name="Reception" description="A counter, with room for its keeper behind">
      <Frame size="(width, 1.05, 0.55)" anchor="(0.5, 0, 1)">
        <Box inset="(0.04, 0, 0.04)" omit="top bottom" material="@Veneer"/>
        <Box at="(0.5, 1, 0.5)" size="(width, 0.05, depth)" material="@Laminate"/>
        <Box at="(0.75, 1.05, 0.4)" size="(0.45, 0.3, 0.04)" material="@Tyre"/>
        <Socket name="Keeper" move="(0, 0, -0.7)"/>
      </Frame>
    </Method>

    <Method name="Plant">
      <Cylinder size="(width * 0.55, 0.42, depth * 0.55)" sides="8" taper="1.25" omit="bottom" material="@Laminate"/>
      <Leaves move="(0, 0.38, 0)" size="(width, height - 0.38, depth)" cards="9" material="@BushLeaves1"/>
    </Method>

    <Method name="Picture">
      <Box material="@Tyre"/>
      <Frame side="front" inset="(0.04, 0.04, 0)">
        <Rectangle move="(0, 0, 0.004)" material="@Linen"/>
        <Repeat axis="x" every="0.25" inset="(0.07, 0.07, 0)">
          <Rectangle move="(0, 0, 0.01)" size="(width, height * (0.3 + 0.7 * vary('tall')), 0)"
                     material="pick(vary('paint') * 4, @RedPaint, @BluePaint, @YellowPaint, @GreenCloth)"/>
        </Repeat>
      </Frame>
    </Method>

    <Method name="Lamp" description="The frame reaches the ceiling">
      <Box size="(0.02, height, 0.02)" omit="top bottom" material="@Iron"/>
      <Cylinder size="(width, 0.12, depth)" sides="10" taper="0.7" material="@Diffuser"/>
      <Light move="(0, -0.3, 0)" colour="colour(@Diffuser)" range="7" candela="9"/>
    </Method>
  </Class>
</Library>
