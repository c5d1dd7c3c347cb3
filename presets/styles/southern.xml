<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Southern" title="Mediterranean">
  <Storeys edge="1.4" middle="3.4"/>
  <TownNames starts="Val Mont Cas Bel Ser Por Mar Al Tor Cor Oli Sal Ven Luc Ar Fior Tal Ben Rav Mir
                     Sor Pal Cal Ver Lor Tar Bri Nov Ost Cam Fal Gir Lim Mad Orv Pes Rocc Sab Tev Vit"
             ends="ena ara ello ona ino essa avia eta ora ano"/>
  <Builds wood="0.9" iron="1" stone="1.2" clay="1.1" gold="1"/>

  <Landmark function="temple" blueprint="Temple"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="palace" blueprint="Hall"/>
  <Landmark function="inn" blueprint="Inn" storeys="2 3"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Building function="house" blueprint="House" centrality="0.25 1" weight="10"/>
  <Building function="cottage" blueprint="Cottage" centrality="0 0.35" storeys="1 2" weight="10"/>
  <Building function="shop" blueprint="Shop" centrality="0.45 1" storeys="2 12" weight="3.5"/>
  <Building function="inn" blueprint="Inn" centrality="0.1 1" width="9 100" storeys="2 12" weight="1.2"/>
  <Building function="smithy" blueprint="Smithy" centrality="0 0.6" width="7.5 100" storeys="1 1" weight="0.8"/>
  <Building function="barn" blueprint="Barn" centrality="0 0.15" width="8 100" storeys="1 1" weight="3"/>
  <Building function="mill" blueprint="Mill" centrality="0 0.1" storeys="1 1" weight="1" detached="true"/>
  <Building function="tower" blueprint="Tower" centrality="0.5 1" width="0 7" storeys="4 5" weight="0.7"/>
  <Building function="house" blueprint="Terrace" centrality="0.15 0.7" width="9.2 100" storeys="2 3" weight="2"/>
  <Building function="house" blueprint="CourtyardHouse" centrality="0.2 1" width="9.8 100" storeys="1 2" weight="3"/>
  <Building function="warehouse" blueprint="Warehouse" centrality="0.3 0.9" width="6.5 9.5" storeys="3 4" weight="0.7"/>
  <Building function="hovel" blueprint="Hovel" centrality="0 0.12" width="0 8" storeys="1 1" weight="4"/>
  <!-- These are built only as the landmark of a district, at a site, or where the designer places them. -->
  <Building function="tent" blueprint="Tent" weight="0"/>
  <Building function="watermill" blueprint="Watermill" weight="0"/>
  <Building function="castle" blueprint="Castle" storeys="4 5" weight="0"/>
  <Building function="cloister" blueprint="Cloister" weight="0"/>
  <Building function="lighthouse" blueprint="Lighthouse" weight="0"/>

  <Plan blueprint="Cottage, House, Shop, Inn, Smithy" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="House, Shop" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, House, Shop, Inn" cells="2222000 2222000 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, House, Shop, Smithy" cells="0011111 0011111 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, Smithy" cells="2222222 2222222 2222222 2222222 0022220 0022220 0022220"/>
  <Plan blueprint="Inn" cells="2220222 2220222 2220222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Tower" cells="3333333 3333333 3333333 3333333 3333333 3333333 3333333"/>
  <Setting name="RoofPitch" value="25"/>
  <Setting name="Overhang" value="0.5"/>
  <Setting name="Broadside" value="0.8"/>
  <Setting name="Broadside" blueprint="Warehouse, Hall, Temple, Barn" value="0"/>
  <Setting name="Broadside" blueprint="Terrace" value="1"/>
  <Setting name="RoofRise" blueprint="Hall, Temple" value="9"/>

  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f7f0e1 #f2d49a #eebf9c #f5e4c3"/>
  <Finish part="Wall" resource="iron" pattern="plaster" colours="#c98a6e #e5bc9c #b87a64 #f0ddc0"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#e0cfa6 #d3c3a0 #d9d2c0"/>
  <Finish part="Wall" resource="clay" pattern="masonry" colours="#d29a74 #ecd3ac #e0b088 #f3e8d2 #c48868" span="1.4"/>
  <Finish part="Wall" resource="gold" pattern="plaster" colours="#fbf7ec #f4ecd8"/>
  <Finish part="Roof" resource="wood" pattern="tile" colours="#c98f6c #a86a52 #dcbc98 #7d6256 #b3a48f"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#6f978c #66696e #8aa397 #a8795e" metal="0.35"
          rough="0.65"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#b5795a #8f8a86 #c48f6a #9a6650 #a8705a"/>
  <Finish part="Roof" resource="clay" pattern="tile" colours="#b86c50 #c99070 #7f5a4e #dcbd9a #9c9184 #a87c64"/>
  <Finish part="Roof" resource="gold" pattern="plate" colours="#dcbb7c #c9a266 #7d9f92" metal="0.5" rough="0.45"/>
  <Finish part="Trim" pattern="plain" colours="#efe7d6"/>
  <Finish part="Trim" resource="wood" pattern="plain" colours="#8a6644"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#5b626b #6e6259"/>
  <Finish part="Trim" resource="clay" pattern="plain" colours="#ecd9b4"/>
  <Finish part="Trim" resource="gold" pattern="plain" colours="#c99c2e" metal="0.85" rough="0.45"/>
  <Finish part="Door" pattern="plain" colours="#3f7089 #52795a #7a4e2d"/>
  <Finish part="Base" pattern="masonry" colours="#d6c7a4 #c9bc9f"/>
  <Finish part="Wall" blueprint="Temple, Keep, Castle, Cloister" pattern="masonry" colours="#e3d3ac"/>
  <Finish part="Wall" blueprint="Lighthouse" pattern="plaster" colours="#f4f1e8"/>
  <Finish part="Wall" blueprint="Hovel" pattern="plaster" colours="#b59c76 #a48a68 #c2ad88"/>
  <Finish part="Roof" blueprint="Hovel" pattern="thatch" colours="#a88f58 #93805a"/>

  <Block function="Covering" method="Roofs.Hip"/>
  <Block function="Covering" blueprint="Temple, Warehouse" method="Roofs.Gable"/>
  <Block function="Loft" method="Roofing.Oculus"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" method="Spires.Belfry"/>
  <Block function="Spire" blueprint="Keep, Castle" method="Spires.Battlements"/>
  <Block function="Rooftop" blueprint="Temple" method="Roofs.GreatDome"/>
  <Block function="Framing" method="Frames.Corbels"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Window" method="Openings.Flowered"/>
  <Block function="Window" blueprint="Hall, Temple, Keep, Castle, Cloister" method="Openings.Lancet"/>
  <Block function="Window" blueprint="Castle" method="Lights.Loophole"/>
  <Block function="Window" blueprint="Hovel" method="Openings.Casement"/>
  <Block function="Door" method="Openings.Portal"/>
  <Block function="Door" method="Openings.Planked"/>
  <Block function="Door" blueprint="Shop, Warehouse, Hovel" method="Openings.Planked"/>
  <Block function="Balcony" method="Fittings.Railing"/>
  <Block function="Shopfront" method="Fittings.Awning"/>
  <Block function="Sign" method="Fittings.Signboard"/>
  <Block function="Doorlights" method="Fittings.Lanterns"/>
  <Block function="Banners" method="Fittings.Banners"/>
  <Block function="Doorside" method="Fittings.Jars"/>
  <Block function="Workbench" method="Fittings.Anvil"/>
  <Block function="Hay" method="Fittings.Bales"/>
  <Block function="Forge" method="Fittings.Furnace"/>

  <Towns main="7" secondary="4.6" lane="3.2" blockDepth="40" blockLength="68" walls="true" wallsFrom="150" fields="true"
         districts="docks, market, castle, temple, rich, gardens, craft, slum, suburb, village"
         sites="farmstead, monastery, camp, mine, watchtower"/>
  <Pattern name="organic" weight="10"/>
  <Pattern name="hill" weight="16"/>
  <Pattern name="linear" weight="8"/>
  <Pattern name="grid" weight="5"/>
</Style>
