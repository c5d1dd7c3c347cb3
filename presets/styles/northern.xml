<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Northern" title="Northern">
  <Storeys edge="1" middle="1.9"/>
  <TownNames starts="Skar Ulv Hal Grim Tor Eid Sol Rav Bjor Vin Kald Nes Fjell Hav Ask Orm Sten Lyng Val Hauk
                     Frost Elg Vard Brim Ran Is Kval Sand Gard Ravn Mork Ler Alv Rist Stav Ong Lund Berg Od Tind"
             ends="vik heim stad dal fjord nes by holm vang sund"/>
  <Builds wood="1.3" iron="1" stone="0.8" clay="0.9" gold="1"/>

  <Landmark function="hall" blueprint="Hall"/>
  <Landmark function="temple" blueprint="Temple"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="inn" blueprint="Inn" storeys="2 3"/>
  <Building function="house" blueprint="House" centrality="0.25 1" weight="10"/>
  <Building function="cottage" blueprint="Cottage" centrality="0 0.35" storeys="1 2" weight="10"/>
  <Building function="shop" blueprint="Shop" centrality="0.45 1" storeys="2 12" weight="3.5"/>
  <Building function="inn" blueprint="Inn" centrality="0.1 1" width="9 100" storeys="2 12" weight="1.2"/>
  <Building function="smithy" blueprint="Smithy" centrality="0 0.6" width="7.5 100" storeys="1 1" weight="0.8"/>
  <Building function="barn" blueprint="Barn" centrality="0 0.15" width="8 100" storeys="1 1" weight="3"/>
  <Building function="mill" blueprint="Mill" centrality="0 0.1" storeys="1 1" weight="0.5" detached="true"/>
  <Building function="tower" blueprint="Tower" centrality="0.5 1" width="0 7" storeys="2 2" weight="0.5"/>
  <Building function="house" blueprint="Terrace" centrality="0.15 0.7" width="9.2 100" storeys="2 3" weight="2"/>
  <Building function="house" blueprint="CourtyardHouse" centrality="0.2 1" width="9.8 100" storeys="1 2" weight="0"/>
  <Building function="warehouse" blueprint="Warehouse" centrality="0.3 0.9" width="6.5 9.5" storeys="3 4" weight="0.7"/>
  <Building function="hovel" blueprint="Hovel" centrality="0 0.12" width="0 8" storeys="1 1" weight="4"/>
  <!-- These are built only as the landmark of a district, at a site, or where the designer places them. -->
  <Building function="tent" blueprint="Tent" weight="0"/>
  <Building function="watermill" blueprint="Watermill" weight="0"/>
  <Building function="castle" blueprint="Castle" storeys="4 5" weight="0"/>
  <Building function="cloister" blueprint="Cloister" weight="0"/>
  <Building function="lighthouse" blueprint="Lighthouse" weight="0"/>
  <Use for="TownWall" generator="Palisade"/>
  <Use for="Gate" generator="TimberGate"/>

  <Plan blueprint="Cottage, House, Shop, Inn, Smithy" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, House" cells="0222222 0222222 0222222 0222222 0222222 0222222 0222222"/>
  <Plan blueprint="Cottage, House, Shop, Inn" cells="0111110 0111110 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, Smithy" cells="2222222 2222222 2222222 2222222 2222222 0022200 0022200"/>
  <Plan blueprint="Tower" cells="3333333 3333333 3333333 3333333 3333333 3333333 3333333"/>
  <Setting name="RoofPitch" value="54"/>
  <Setting name="Overhang" value="0.85"/>
  <Setting name="RoofThickness" value="0.42"/>
  <Setting name="StoreyHeight" value="2.9"/>
  <Setting name="WindowWidth" value="0.8"/>
  <Setting name="Broadside" blueprint="Warehouse, Hall, Temple, Barn" value="0"/>
  <Setting name="Broadside" blueprint="Terrace" value="1"/>
  <Setting name="RoofRise" blueprint="Hall, Temple" value="9"/>

  <Finish part="Wall" resource="wood" pattern="planks" colours="#96694a #a2523f #e0d3b6 #c0965a #7d8b8a"/>
  <Finish part="Wall" resource="iron" pattern="plate" colours="#8f6757 #7c7a78 #b9b2a2"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#c9c7bc #aaaba6 #ebe5d4 #cdb999 #e2d3ae"/>
  <Finish part="Wall" resource="clay" pattern="masonry" colours="#c9a877 #9a6a50 #b98f66"/>
  <Finish part="Wall" resource="gold" pattern="planks" colours="#4a3526 #5a3b26"/>
  <Finish part="Roof" resource="wood" pattern="thatch" colours="#b5a37f #968872 #80756a #a89274 #7f8c62"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#5c626a #7d5c4c #6c7a78" metal="0.35" rough="0.65"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#66727f #8b9090 #857262 #a39a88 #74805e #96705a"/>
  <Finish part="Roof" resource="clay" pattern="tile" colours="#a8664c #84584a #b8805c #6f6560"/>
  <Finish part="Roof" resource="gold" pattern="plate" colours="#dcbb7c #c9a266 #7d9f92" metal="0.5" rough="0.45"/>
  <Finish part="Trim" pattern="plain" colours="#e6dcc4 #4a3526"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#2f3237"/>
  <Finish part="Trim" resource="stone" pattern="plain" colours="#c4c6c2 #74787c"/>
  <Finish part="Trim" resource="clay" pattern="plain" colours="#d8ccb2"/>
  <Finish part="Trim" resource="gold" pattern="plain" colours="#d9ae35" metal="0.85" rough="0.45"/>
  <Finish part="Door" pattern="plain" colours="#5a3b26 #3f5668"/>
  <Finish part="Base" pattern="masonry" colours="#8f9294 #9d9c96"/>
  <Finish part="Wall" blueprint="Lighthouse" pattern="plaster" colours="#f4f1e8"/>
  <Finish part="Wall" blueprint="Hovel" pattern="plaster" colours="#b59c76 #a48a68 #c2ad88"/>
  <Finish part="Roof" blueprint="Hovel" pattern="thatch" colours="#a88f58 #93805a"/>
  <Finish part="Wall" blueprint="Keep, Castle, Cloister" pattern="masonry" colours="#a3a6a6"/>
  <Finish part="Trim" blueprint="Keep, Castle, Cloister" pattern="plain" colours="#c4c6c2"/>
  <Finish part="Roof" blueprint="Keep, Castle, Cloister" pattern="tile" colours="#525b66"/>

  <Block function="Covering" method="Roofs.Gable"/>
  <Block function="Ridges" method="Roofing.Horns"/>
  <Block function="Loft" method="Roofing.Loft"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" method="Spires.Pyramid"/>
  <Block function="Spire" blueprint="Temple" method="Spires.Tiered"/>
  <Block function="Framing" method="Frames.Staves"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Framing" blueprint="Keep, Castle, Cloister" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Casement"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Window" blueprint="Castle" method="Lights.Loophole"/>
  <Block function="Window" blueprint="Hovel" method="Openings.Casement"/>
  <Block function="Door" method="Openings.Hooded"/>
  <Block function="Door" blueprint="Shop, Warehouse, Hovel" method="Openings.Planked"/>
  <Block function="Shopfront" method="Fittings.Awning"/>
  <Block function="Sign" method="Fittings.Signboard"/>
  <Block function="Doorlights" method="Fittings.Lanterns"/>
  <Block function="Banners" method="Fittings.Banners"/>
  <Block function="Doorside" method="Fittings.Barrels"/>
  <Block function="Workbench" method="Fittings.Anvil"/>
  <Block function="Hay" method="Fittings.Bales"/>
  <Block function="Forge" method="Fittings.Furnace"/>

  <Towns main="7" secondary="4.6" lane="3.2" blockDepth="40" blockLength="68" walls="true" wallsFrom="150" fields="true"
         districts="docks, market, castle, temple, rich, gardens, craft, slum, suburb, village"
         sites="farmstead, monastery, camp, mine, watchtower"/>
  <Pattern name="organic" weight="10"/>
  <Pattern name="hill" weight="10"/>
  <Pattern name="linear" weight="18"/>
  <Pattern name="grid" weight="1"/>
</Style>
