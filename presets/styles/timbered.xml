<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Timbered" title="Timber-framed">
  <Storeys edge="1.3" middle="3.2"/>
  <TownNames starts="Ash Oak Elm Wil Thorn Bram Har Mar Wen Hazel Cran Lang Brad Fern Stan Ald Ott Sedge Nor Whit
                     Pen Hol Kings Chal Rush Dun Bex Amber Wood Cold Mill Sut Hart Ever Black Ship Red Yar Lam Wal"
             ends="ford wick ton bury field mere stead combe ley worth"/>
  <Builds wood="1" iron="1" stone="1" clay="1" gold="1"/>

  <Landmark function="hall" blueprint="Hall"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="temple" blueprint="Temple"/>
  <Landmark function="inn" blueprint="Inn" storeys="2 3"/>
  <Landmark function="guildhall" blueprint="Hall"/>
  <Building function="house" blueprint="House" centrality="0.25 1" weight="10"/>
  <Building function="cottage" blueprint="Cottage" centrality="0 0.35" storeys="1 2" weight="10"/>
  <Building function="shop" blueprint="Shop" centrality="0.45 1" storeys="2 12" weight="3.5"/>
  <Building function="inn" blueprint="Inn" centrality="0.1 1" width="9 100" storeys="2 12" weight="1.2"/>
  <Building function="smithy" blueprint="Smithy" centrality="0 0.6" width="7.5 100" storeys="1 1" weight="0.8"/>
  <Building function="barn" blueprint="Barn" centrality="0 0.15" width="8 100" storeys="1 1" weight="3"/>
  <Building function="mill" blueprint="Mill" centrality="0 0.1" storeys="1 1" weight="1" detached="true"/>
  <Building function="tower" blueprint="Tower" centrality="0.5 1" width="0 7" storeys="3 4" weight="0.5"/>
  <Building function="house" blueprint="Terrace" centrality="0.15 0.7" width="9.2 100" storeys="2 3" weight="2"/>
  <Building function="house" blueprint="CourtyardHouse" centrality="0.2 1" width="9.8 100" storeys="1 2" weight="0.3"/>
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
  <Setting name="RoofPitch" value="50"/>
  <Setting name="Jetty" resource="wood" value="0.3"/>
  <Setting name="StoneBase" resource="wood" value="0.4"/>
  <Setting name="StoneBase" blueprint="Temple, Keep, Castle, Cloister, Hall" value="0"/>
  <Setting name="Broadside" blueprint="Warehouse, Hall, Temple, Barn" value="0"/>
  <Setting name="Broadside" blueprint="Terrace" value="1"/>
  <Setting name="RoofRise" blueprint="Hall, Temple" value="9"/>

  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f3e8cf #f0dcae #f5eee0 #e9c9a6"/>
  <Finish part="Wall" resource="iron" pattern="masonry" colours="#b47c64 #a06a58 #d9c3a3 #c69578 #e6d8bd" span="1.4"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#e6ddc6 #d2cab6 #ecd9ae #f4eddc #dcc0a0"/>
  <Finish part="Wall" resource="clay" pattern="masonry" colours="#bd7b5e #e9d7b4 #cf9a72 #f0e6d0 #ad705a" span="1.4"/>
  <Finish part="Wall" resource="gold" pattern="masonry" colours="#ece6d6 #e2dac6"/>
  <Finish part="Roof" resource="wood" pattern="tile" colours="#b07058 #966252 #c08e6a #80685a #a8866c #7b7f84"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#64827b #5f666e #7c948a #86695a" metal="0.35"
          rough="0.65"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#78879a #626e7e #9a9a94 #8a7868 #ad7a60 #b59a78"/>
  <Finish part="Roof" resource="clay" pattern="tile" colours="#bb7c5e #a56c56 #cb9c78 #8c6858 #b0927a #85827e"/>
  <Finish part="Roof" resource="gold" pattern="plate" colours="#dcbb7c #c9a266 #7d9f92" metal="0.5" rough="0.45"/>
  <Finish part="Trim" pattern="plain" colours="#55392a #634431"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#5b626b #6e6259"/>
  <Finish part="Trim" resource="stone" pattern="plain" colours="#e0dacb"/>
  <Finish part="Trim" resource="clay" pattern="plain" colours="#dcc9a4"/>
  <Finish part="Trim" resource="gold" pattern="plain" colours="#c99c2e" metal="0.85" rough="0.45"/>
  <Finish part="Door" pattern="plain" colours="#7a4e2d #4c6a58 #8a3f33 #4b6078"/>
  <Finish part="Base" pattern="masonry" colours="#b9b2a2 #aaa699"/>
  <Finish part="Wall" blueprint="Temple, Keep, Castle, Cloister" pattern="masonry" colours="#cbc4b2"/>
  <Finish part="Roof" blueprint="Temple, Keep, Castle, Cloister" pattern="tile" colours="#5d6b7b"/>
  <Finish part="Trim" blueprint="Temple, Keep, Castle, Cloister" pattern="plain" colours="#e0dacb"/>
  <Finish part="Wall" blueprint="Lighthouse" pattern="plaster" colours="#f4f1e8"/>
  <Finish part="Wall" blueprint="Hovel" pattern="plaster" colours="#b59c76 #a48a68 #c2ad88"/>
  <Finish part="Roof" blueprint="Hovel" pattern="thatch" colours="#a88f58 #93805a"/>

  <Block function="Covering" method="Roofs.Gable"/>
  <Block function="Loft" method="Roofing.Loft"/>
  <Block function="Loft" blueprint="Temple" method="Roofing.Oculus"/>
  <Block function="Dormers" method="Roofs.Dormers"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" method="Spires.Pyramid"/>
  <Block function="Spire" blueprint="Temple" method="Spires.Needle"/>
  <Block function="Spire" blueprint="Keep, Castle" method="Spires.Turrets"/>
  <Block function="Framing" resource="wood" method="Frames.HalfTimber"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Framing" blueprint="Temple, Keep, Castle, Cloister" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Flowered"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Window" blueprint="Temple, Keep, Castle, Cloister" method="Openings.Lancet"/>
  <Block function="Window" blueprint="Castle" method="Lights.Loophole"/>
  <Block function="Window" blueprint="Hovel" method="Openings.Casement"/>
  <Block function="Door" method="Openings.Hooded"/>
  <Block function="Door" method="Openings.Planked"/>
  <Block function="Door" blueprint="Hall, Temple, Keep, Castle, Cloister" method="Openings.Portal"/>
  <Block function="Door" blueprint="Shop, Warehouse, Hovel" method="Openings.Planked"/>
  <Block function="Balcony" method="Fittings.Oriel"/>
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
  <Pattern name="linear" weight="12"/>
  <Pattern name="grid" weight="4"/>
</Style>
